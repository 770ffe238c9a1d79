import { KEY_RULE, keysAmong, patchOf, type Searched } from '../../library/published/keys.ts';
import { count } from '../../model/messages.ts';
import { positionAt } from '../../model/position.ts';
import type { SkillFile } from '../../model/skill.ts';
import { skillFile, withBody, withEntry } from '../example.ts';
import { defineRule, type Context } from '../rule.ts';

const MOST_IN_A_FILE = 20;

export const secretInFile = defineRule({
  id: KEY_RULE,
  summary: 'A file holds what looks like a real key, token or password.',
  reason:
    'Whoever can read the repository has it. The file is not published, and stops a build that would have published it. Placeholders and the keys in documentation of providers are allowed.',
  remedy:
    'Remove it and revoke it. Have the skill read it from an environment variable. If it is made up, put the comment "skillsite-disable-line secret-in-file" on its line.',
  severity: 'warning',
  failing: withEntry({
    described: 'a GitHub token in the body',
    content: () => skillFile({}, `Sign in with ghp_${'k3J9vQ2mX7pL'.repeat(3)}.`),
  }),
  passing: withBody('Sign in with `$GITHUB_TOKEN`.'),
  messages: {
    found: ({ name, more }: { name: string; more?: number }) =>
      `This file holds a real-looking ${name}.${more === undefined ? '' : ` It has ${count(more, 'more key')} below.`}`,
  },
  checkFact: (fact) => fact.kind === 'key' && { messageId: 'found', values: { name: fact.name } },
  checkSkill: ({ files }, context) => secretsIn(files, context),
  *checkLibrary(context) {
    const { plugins, skills, facts } = context.library;
    const groups = [...plugins.map(({ files }) => files), ...skills.map(patchOf)];
    const seen = new Set(facts.flatMap(({ kind, location }) => (kind === 'key' ? location : [])));
    for (const files of groups) {
      // Plugins may share a folder.
      const unseen = files.filter(({ location }) => seen.size < seen.add(location).size);
      yield* secretsIn(unseen, context);
    }
  },
});

function* secretsIn(files: Searched[], { library, inlineConfig }: Context) {
  for (const [file, all] of keysAmong(files, library)) {
    const { location, document, text = '' } = file;
    const keys = all.filter(({ isSilenced }) => !(isSilenced && inlineConfig));
    for (const [index, { name, start, end }] of keys.slice(0, MOST_IN_A_FILE).entries()) {
      const more = (index === MOST_IN_A_FILE - 1 && keys.length - MOST_IN_A_FILE) || undefined;
      const place = document
        ? { file: file as SkillFile, span: { start, end } }
        : { file: location, position: positionAt(text, start) };
      yield { messageId: 'found', values: { name, more }, ...place } as const;
    }
  }
}
