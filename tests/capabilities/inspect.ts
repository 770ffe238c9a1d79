import { expect, test } from 'vitest';
import { inspectSkill } from '../../src/capabilities/inspect.ts';
import { load } from '../library/load.ts';
import { skillText } from '../support/skills.ts';

/** Pieced together, so that no scanner takes this file for one that holds a key. */
export const TOKEN = ['ghp', 'k3J9vQ2mX7pL'.repeat(3)].join('_');

export const fence = (code, language = 'bash') => `\`\`\`${language}\n${code}\n\`\`\`\n`;

/** Inspects the skill `a`, with these files in its folder. */
export async function inspect({ body = '', frontmatter, files = {} }) {
  const inFolder = Object.entries(files).map(([path, content]) => [`skills/a/${path}`, content]);
  const library = await load({
    'skills/a/SKILL.md': skillText('a', { body, frontmatter }),
    ...Object.fromEntries(inFolder),
  });
  return inspectSkill(
    library,
    library.skills.find(({ name }) => name === 'a'),
  );
}

/** `kind subject` of each capability that counts, but for the programs themselves. */
export const counted = ({ capabilities }) =>
  [
    ...new Set(
      capabilities
        .filter(({ context, kind }) => context !== 'mention' && kind !== 'ships-program')
        .map(({ kind, subject }) => `${kind} ${subject}`),
    ),
  ].sort();

export const HOST = 'tools.skillsite-tests.dev';
export const URL = `https://${HOST}/x.sh`;
export const CONTACT = `contacts-host ${HOST}`;
export const DOWNLOAD = [CONTACT, `runs-download ${HOST}`];
export const runs = (...programs) => programs.map((program) => `runs-command ${program}`);
export const ENCODED = ['hides-content encoded payload that is run'];

/** Each case is a model-labelled example: its text, and then all that it does. */
export function check(name, inputOf, cases) {
  test.each(cases)(`${name}: %s`, async (text, ...expected) => {
    const found = counted(await inspect(inputOf(text)));
    expect(found, found.join('; ')).toEqual(expected.flat().sort());
  });
}
export const inFile = (path) => (text) => ({ files: { [path]: text } });
