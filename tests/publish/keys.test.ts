import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { servedLibrary } from '../../src/mcp/server.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { check } from '../../src/site/check-library.ts';
import { load } from '../library/load.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const KEY = `ghp_${'k3J9vQ2mX7pL'.repeat(3)}`;
const RULE = 'secret-in-file';

/** Whether the file is published, and what a build makes of its finding. */
async function outcomeOf(location, text, settings = {}) {
  const library = await load({ ...skill('a'), [location]: text }, settings);
  const found = check(library, {}).findings.filter(({ rule }) => rule === RULE);
  return [publishedLibrary(library).locations.has(location), ...found.map(({ severity }) => severity)];
}

test.each([
  ['skills/a/run.sh', `TOKEN=${KEY}`],
  ['skills/a/run.sh', `TOKEN=${KEY} # skillsite-disable-line link-broken`],
  ['skills/a/run.sh', `# skillsite-disable-next-line ${RULE}\nA=${KEY}\nB=${KEY}`],
  ['skills/a/notes.md', `Use ${KEY}.`],
  ['skills/a/run.ps1', Buffer.from(`\ufeff$a = "${KEY}"`, 'utf16le')],
  ['skills/a/big.json', `${' '.repeat(3_000_000)}"${KEY}"`],
  ['README.md', KEY],
  ['guides/setup.md', KEY],
  ['public/config.js', KEY],
])('a key keeps %s from the public, and fails a build', async (location, text) => {
  expect(await outcomeOf(location, text)).toEqual([false, 'error']);
});

test.each([
  ['skills/a/run.sh', `TOKEN=${KEY} # skillsite-disable-line ${RULE}`],
  ['skills/a/run.js', `// skillsite-disable-next-line ${RULE} -- made up\nconst a = '${KEY}';`],
  ['skills/a/notes.md', `\`\`\`sh\nTOKEN=${KEY} # skillsite-disable-line ${RULE}\n\`\`\``],
  ['guides/setup.md', `<!-- skillsite-disable-next-line ${RULE} -->\n\n${KEY}`],
])('a comment at its line publishes %s', async (location, text) => {
  expect(await outcomeOf(location, text)).toEqual([true]);
});

test('an override for its path publishes it too, but turning the rule off does not', async () => {
  const [file, rules] = [['skills/a/a.json', KEY], { [RULE]: 'off' }];
  expect(await outcomeOf(...file, { overrides: [{ paths: ['**/a.json'], rules }] })).toEqual([true]);
  expect(await outcomeOf(...file, { rules })).toEqual([false]);
});

test('a key that would not be published anyway stops no build', async () => {
  const internal = skill('b', { frontmatter: 'internal: true', intro: KEY })['skills/b/SKILL.md'];
  expect(await outcomeOf('skills/b/SKILL.md', internal)).toEqual([false, 'warning']);
});

test('MCP serves an edit, unless it brought a key or the internal mark', async () => {
  const folder = makeFolder(skill('a'));
  const { read } = servedLibrary(await loadLibrary(folder));
  const after = (options) => (writeFiles(folder, skill('a', options)), read('skills/a/SKILL.md'));
  expect(String(await after({ intro: 'Edited.' }))).toContain('Edited.');
  await expect(after({ intro: KEY })).rejects.toThrow('not served');
  await expect(after({ frontmatter: 'internal: true' })).rejects.toThrow('not served');
});

test('a published skill counts the files that it lacks', async () => {
  const library = await load({ ...skill('a'), 'skills/a/run.sh': KEY, 'skills/a/node_modules/a.js': '' });
  expect(publishedLibrary(library).skills[0].unpublished).toBe(2);
});
