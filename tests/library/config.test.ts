import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder, symlink } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const withConfig = (text) => makeFolder({ ...skill('a'), 'skillsite.config.json': text });

test('comments, trailing commas, CRLF and a byte order mark are fine', async () => {
  const { config } = await loadLibrary(withConfig('\uFEFF{\r\n  // Ours\r\n  "preset": "spec",\r\n}\r\n'));
  expect(config).toMatchObject({ preset: 'spec', legacyIndex: false });
});

test.each([
  ['{\n  "titel": "x"\n}', ':2:3 unknown key "titel". Did you mean "title"?'],
  ['{ "Preset": "spec" }', 'Did you mean "preset"?'],
  [
    '{ "collections": { "web": { "inclde": [] } } }',
    'collections.web: unknown key "inclde". Did you mean "include"?',
  ],
  ['{ "skeleton": { "section": [] } }', 'Did you mean "sections"?'],
  ['{ "remarks": 1 }', 'The keys are $schema, title'],
  ['{ "preset": "Spec" }', 'preset: unknown value "Spec". Did you mean "spec"?'],
  ['{ "rules": { "link-broken": "warn" } }', 'expected one of "error"|"warning"|"off"'],
  ['{ "title": " " }', 'title: this cannot be empty'],
  ['{ "roots": "skills" }', 'expected array'],
  ['{ "roots": ["../elsewhere"] }', 'expected a path inside the library'],
  ['{ "site": "example.com" }', 'expected a full address'],
  ['{ "collections": { "Front End": {} } }', 'expected a name such as "front-end"'],
  ['{ "exclude": ["a"],\n"exclude": ["b"] }', ':2:1 the key "exclude" appears twice'],
  ['{ “title”: "x" }', ':1:3 is not valid JSON'],
  ['', ':1:1 is not valid JSON'],
  ['['.repeat(100_000), 'nests too deep'],
  [Buffer.from('\uFEFF{}', 'utf16le'), 'is not UTF-8'],
  [symlink('../elsewhere.json'), 'is a link to something that the library does not hold'],
])('config %# is refused with its cause', async (text, message) => {
  await expect(loadLibrary(withConfig(text))).rejects.toThrow(message);
});

test('the command reports every fault at once, and exits 2', async () => {
  expect(await skillsite(withConfig('{\n"base": 1,\n"logo": "/x"\n}'), ['list'])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^error: \S+:3:1 logo: .*\n\S+:2:1 base: .*\n {2}Correct .*\n$/),
  });
});

test.each([
  ['\n', 'empty'],
  ['```json\n{}\n```\n', 'Markdown fence'],
])('config %j gets a hint that fits', async (text, hint) => {
  await expect(loadLibrary(withConfig(text))).rejects.toMatchObject({ hint: expect.stringContaining(hint) });
});
