import { positionAt } from '../../model/position.ts';
import type { Skill } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import { holdsWord } from '../mentions.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const HOME = /(?:\/Users\/|\/home\/|:\\{1,2}Users\\{1,2})([\p{L}][\p{L}\p{N}._-]*)(?=[/\\])/gu;
/** What may stand before it: anything else makes it part of a web address or of a longer path. */
const AT_ROOT = /(^|[\s"'`(=[>,|:]|file:\/\/|\/mnt\/[a-z]|\b[A-Za-z](?=$))$/;
/** Stand-ins for the reader, and the accounts of common images and services. */
const NOBODY =
  /^(your.*|my.*|.*user(_?name)?\d*|you|me|name|someone|example|foo|x+|alice|bob|j(ohn|ane)?[._]?(doe|smith)|john|jane|dev(eloper)?|test|demo|admin(istrator)?|shared|public|default|runner(admin)?|ubuntu|debian|node|app|vscode|codespaces?|linuxbrew|site|data|git|jenkins|circleci|vagrant|www|deploy|docker|nonroot|jovyan|pi|claude|agent|sandbox|oai|project|gitpod|coder|circle|travis|hadoop|oracle|postgres|airflow|spark|ftp|wwwroot|web|build(er)?|worker|service|bot)$/i;
/** Words that put a Linux home on some other machine, where the account is part of the platform. */
const OTHER_MACHINE =
  /\b(worker|container|docker(file)?|server|vm|instance|runner|sandbox|remote|ssh|cluster|pod|platform|workdir|useradd|systemd|execstart)s?\b/i;
/** Their paths are made up. */
const TEST_FILE = /(^|\/)(tests?|__tests__|fixtures|evals?)\/|(^|\/)test[-_]|[._-](test|spec)\.\w+$/;

export const personalPath = defineRule({
  id: 'personal-path',
  summary: "A path in a document or a script leads into one person's home folder.",
  reason:
    "It exists on the author's machine only, and gives away their account name. The home of a service, or of an account on a server, is passed over.",
  remedy: 'Start the path with "~", or make it relative to the skill or the project.',
  severity: 'warning',
  failing: withBody('Run `/Users/kt42/bin/ship`.'),
  passing: withBody('Run `~/bin/ship`, or `/Users/yourname/bin/ship`.'),
  messages: {
    home: ({ account }: { account: string }) => `The path leads into the home folder of ${quoted(account)}.`,
  },
  *checkSkill(skill) {
    for (const file of skill.files) {
      const text = file.document?.text ?? (TEST_FILE.test(file.path) ? undefined : file.text) ?? '';
      const reported = new Set<string>();
      for (const { 0: path, 1: account = '', index } of text.matchAll(HOME)) {
        if (NOBODY.test(account) || !AT_ROOT.test(text.slice(Math.max(0, index - 8), index))) continue;
        if (reported.has(account) || (path.startsWith('/home/') && isService(account, text, index, skill)))
          continue;
        const fault = { messageId: 'home', values: { account }, file } as const;
        if (file.document) {
          yield { ...fault, span: { start: index, end: index + path.length } };
          continue;
        }
        // A log or a notebook repeats one path on every line.
        reported.add(account);
        yield { ...fault, position: positionAt(text, index) };
      }
    }
  },
});

/** The skill is about a product of that name, or the text nearby speaks of another machine. */
function isService(account: string, text: string, index: number, { name, description }: Skill): boolean {
  const subject = `${name.replaceAll('-', ' ')} ${description}`.toLowerCase();
  const nearby = text.slice(Math.max(0, index - 200), index + 100).replace(/\/home\/\S*/g, '');
  return holdsWord(subject, account.toLowerCase()) || OTHER_MACHINE.test(nearby);
}
