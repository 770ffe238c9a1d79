import { withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const HOME = /(?:\/Users\/|\/home\/|:\\{1,2}Users\\{1,2})([\p{L}][\p{L}\p{N}._-]*)(?=[/\\])/gu;
/** What may stand before it: anything else makes it part of a web address or of a longer path. */
const AT_ROOT = /(^|[\s"'`(=[>,|:]|file:\/\/|\/mnt\/[a-z]|\b[A-Za-z](?=$))$/;
/** Stand-ins for the reader, and the accounts of common images and services. */
const NOBODY =
  /^(your.*|my.*|.*user(_?name)?\d*|you|me|name|someone|example|foo|x+|alice|bob|j(ohn|ane)?[._]?(doe|smith)|john|jane|dev(eloper)?|test|demo|admin(istrator)?|shared|public|default|runner(admin)?|ubuntu|debian|node|app|vscode|codespaces?|linuxbrew|site|data|git|jenkins|circleci|vagrant|www|deploy|docker|nonroot|jovyan|pi|claude|agent|sandbox|oai|project)$/i;

export const personalPath = defineRule({
  id: 'personal-path',
  summary: "A path leads into one person's home folder.",
  reason: "It exists on the author's machine only, and gives away their account name.",
  remedy: 'Start the path with "~", or make it relative to the skill or the project.',
  severity: 'warning',
  failing: withBody('Run `/Users/kt42/bin/ship`.'),
  passing: withBody('Run `~/bin/ship`, or `/Users/yourname/bin/ship`.'),
  messages: {
    home: ({ account }: { account: string }) => `The path leads into the home folder of ${quoted(account)}.`,
  },
  *checkFile({ document: { text } }) {
    for (const { 0: path, 1: account = '', index } of text.matchAll(HOME)) {
      if (NOBODY.test(account) || !AT_ROOT.test(text.slice(Math.max(0, index - 8), index))) continue;
      yield { messageId: 'home', values: { account }, span: { start: index, end: index + path.length } };
    }
  },
});
