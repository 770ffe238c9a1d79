import { findSecrets } from '../../model/secrets.ts';
import { count } from '../../model/messages.ts';
import { positionAt } from '../../model/position.ts';
import type { SkillFile } from '../../model/skill.ts';
import { skillFile, withBody, withEntry } from '../example.ts';
import { defineRule } from '../rule.ts';

const MOST_IN_A_FILE = 20;

export const secretInFile = defineRule({
  id: 'secret-in-file',
  summary: 'A file holds what looks like a real key, token or password.',
  reason:
    'Reports mask it, but the site and its downloads publish the file as it is. Placeholders and the keys in documentation of providers are allowed.',
  remedy: 'Remove it and revoke it. Have the skill read it from an environment variable.',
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
  *checkSkill({ files }, { library }) {
    // Few skills hold any, and learning so from the cache is far quicker than searching again.
    const digests = files.map((file) => `${Boolean(file.document)} ${file.digest}`).join();
    const holdsAny = () => files.some((file) => findSecrets(textOf(file)).length > 0);
    if (!library.remember(['secrets', digests], holdsAny)) return;
    for (const file of files) yield* secretsIn(file);
  },
  *checkLibrary({ library }) {
    const files = new Map(library.plugins.flatMap(({ files }) => files).map((file) => [file.location, file]));
    for (const file of files.values()) yield* secretsIn({ ...file, links: [] });
  },
});

const textOf = (file: SkillFile) => file.document?.text ?? file.text ?? '';

function* secretsIn(file: SkillFile) {
  const text = textOf(file);
  const secrets = findSecrets(text);
  for (const [index, { name, start, end }] of secrets.slice(0, MOST_IN_A_FILE).entries()) {
    const more = (index === MOST_IN_A_FILE - 1 && secrets.length - MOST_IN_A_FILE) || undefined;
    const place = file.document ? { span: { start, end } } : { position: positionAt(text, start) };
    yield { messageId: 'found', values: { name, more }, file, ...place } as const;
  }
}
