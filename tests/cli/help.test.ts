import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { repositoryRoot } from '../support/command.ts';
import { readFiles } from '../support/folders.ts';
import { readHelp, unknownParts } from '../support/help.ts';
import { commandReference } from './command-reference.ts';

let helps;
beforeAll(async () => {
  helps = await readHelp();
});

const namesWithout = (has) => helps.filter((help) => !has(help)).map((help) => help.name);
const faultsIn = (lines) =>
  lines.flatMap((line) => unknownParts(line, helps).map((part) => `${part}, in: ${line}`));

test("every command's --help has an example of that command", () => {
  expect(helps.map(({ name }) => name)).toEqual(expect.arrayContaining(['', 'search', 'vendor add']));
  const hasExample = ({ name, examples }) => examples.some((line) => line.includes(`skillsite ${name}`));
  expect(namesWithout(hasExample)).toEqual([]);
});

test('every command takes --library', () => {
  expect(namesWithout(({ name, options }) => !name || options.flat().includes('--library <dir>'))).toEqual(
    [],
  );
});

test('a made-up command, flag or choice is noticed', () => {
  expect(unknownParts('skillsite vendor fetch', helps)).toEqual(['vendor fetch']);
  expect(unknownParts('skillsite search "a --b" --top 3 --format xml', helps)).toEqual([
    '--top',
    '--format xml',
  ]);
});

test('the examples name only real commands and flags', () => {
  const lines = helps.flatMap(({ examples }) =>
    examples.map((line) => line.slice(line.indexOf('skillsite '))),
  );
  expect(faultsIn(lines)).toEqual([]);
});

test.each(['skills', 'docs'])('%s/ names only real commands and flags', (folder) => {
  const inCodeOrToolList = /(?<=`|Bash\(|^ *(?:\$ |npx )?)skillsite [a-z][^`)\n]*/gm;
  const lines = Object.values(readFiles(join(repositoryRoot, folder))).flatMap((bytes) => {
    const code = bytes.toString().match(/^ *```(?:sh|bash)\n[^]*?```|`[^`\n]+`|^allowed-tools:.*/gm) ?? [];
    return code.join('\n').match(inCodeOrToolList) ?? [];
  });
  expect(lines).not.toEqual([]);
  expect(faultsIn(lines)).toEqual([]);
});

test('docs/commands.md says what --help says; rewrite it with --update', async () => {
  await expect(commandReference(helps)).toMatchFileSnapshot(join(repositoryRoot, 'docs/commands.md'));
});
