import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { memorySource } from '../../src/files/memory-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { problemWords } from '../../src/validate/problem-words.ts';
import { notices } from '../../src/validate/notices.ts';
import { rules } from '../../src/validate/rule-list.ts';
import { commandPath, run } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { load, loadOne, noticesIn } from './load.ts';

const [KiB, MiB] = [1024, 1024 * 1024];
const numbered = (count, entry) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const messagesIn = (library) => notices(library.facts, rules).map(({ message }) => message);

describe('a Markdown file', () => {
  test.each([
    ['2 MiB', 2 * MiB, (size) => 'a'.repeat(size)],
    ['64 KiB', 64 * KiB, (size) => `---\n${'a: '.padEnd(size - 1, 'b')}\n---\n`],
    ['10,000 of the characters', 10_000, (count) => `${'a_'.repeat(count)}\n\n${'a_'.repeat(10_000)}`],
    ['100 levels', 100, (depth) => `${'>'.repeat(depth - 2)} a`],
    ['100,000 Markdown elements', 100_000, (count) => '___\n\n'.repeat(count - 1)],
    [
      '50,000 cells',
      50_000,
      (count) =>
        `|a|\n|-|\n${'||\n'.repeat((count % 10_000) + 9_999)}\n${'|a'.repeat(40)}\n${'|-'.repeat(40)}\n${'a\n'.repeat(999)}`,
    ],
    ['5,000 items', 5_000, (count) => '- a\n'.repeat(count)],
  ])('may reach %s, but not pass it', async (name, limit, make) => {
    expect((await loadOne(make(limit))).entry.document.problem).toBeUndefined();
    const { problem } = (await loadOne(make(limit + 1))).entry.document;
    expect({ ...problem, ...problemWords(problem) }).toMatchObject({
      kind: 'limit-exceeded',
      message: expect.stringContaining(name),
    });
  });

  test.each(['>', '- ', '1. ', '> - '])('is refused unparsed past 100 of %j on a line', (marker) => {
    const faultAt = (count) => {
      const line = marker.repeat(100 / marker.trim().split(' ').length) + '> '.repeat(count - 100);
      const { problem } = readDocument(Buffer.from(`Text\n\n${line}a`));
      return { ...problem, ...problemWords(problem) };
    };
    expect(faultAt(100).message).toContain('100 levels');
    expect(faultAt(101)).toMatchObject({
      message: expect.stringContaining('100 quotes and lists'),
      offset: 6,
    });
  });
});

describe('a library', () => {
  /** The files are sparse, so they take no room. */
  function withSizes(...sizes) {
    const folder = makeFolder({
      ...skill('a'),
      ...numbered(sizes.length, (index) => [`skills/a/${index}.bin`, '']),
    });
    sizes.forEach((size, index) => truncateSync(join(folder, `skills/a/${index}.bin`), size));
    return loadLibrary(folder);
  }

  test('leaves out a file past 50 MiB', async () => {
    const library = await withSizes(50 * MiB, 50 * MiB + 1);
    expect(noticesIn(library)).toEqual(['limit-exceeded skills/a/1.bin']);
    expect(library.skills[0].files.map(({ path }) => path)).toEqual(['0.bin', 'SKILL.md']);
  });

  test('takes 200 MiB in a skill', async () => {
    const sizes = [50 * MiB, 50 * MiB, 50 * MiB, 50 * MiB - skillText('a').length];
    expect(messagesIn(await withSizes(...sizes))).toEqual([]);
    expect(messagesIn(await withSizes(...sizes, 1))).toEqual([expect.stringContaining('200 MiB')]);
  });

  test('takes 10,000 files in a skill', async () => {
    const withFiles = (count) =>
      load({ ...skill('a'), ...numbered(count - 1, (index) => [`skills/a/${index}`, '']) });
    expect((await withFiles(10_000)).skills[0].files).toHaveLength(10_000);
    expect(messagesIn(await withFiles(10_001))).toEqual([expect.stringContaining('10,000 files')]);
  });

  test('takes 20,000 skills, even of one name', async () => {
    const withSkills = (count) =>
      load(numbered(count, (index) => [`skills/${index}/a/SKILL.md`, `${index}`]));
    expect((await withSkills(20_000)).skills).toHaveLength(20_000);
    await expect(withSkills(20_001)).rejects.toThrow('more than 20,000 skills');
  });

  test('takes folders 32 deep', async () => {
    const atDepth = (depth) =>
      loadLibrary(makeFolder({ ...skill('a'), [`skills/a/${'d/'.repeat(depth - 2)}x`]: '' }));
    expect((await atDepth(32)).skills[0].files).toHaveLength(2);
    expect(messagesIn(await atDepth(33))).toEqual([expect.stringContaining('more than 32 deep')]);
  });

  test('stops following links once they have added 500,000 files', () => {
    const file = { bytes: Buffer.from(''), executable: false };
    const files = new Map(Object.entries(numbered(5000, (index) => [`d/${index}`, file])));
    const links = new Map(Object.entries(numbered(101, (index) => [`l${index}`, 'd'])));
    expect(memorySource('library', files, links).skipped).toEqual([
      { path: 'l99', reason: 'too-many-links' },
    ]);
  });
});

describe('the command, with little memory and time', () => {
  const fill = (text) => text.repeat(Math.floor((2 * MiB - KiB) / text.length));
  const staircase = (steps, line) => Array.from({ length: steps }, (_, step) => line(step)).join('\n');
  const asBody = (body) => skillText('a', { body });
  const asYaml = (frontmatter) => skillText('a', { frontmatter });

  test.each([
    ['quotes', asBody(fill('>')), 'limit-exceeded'],
    [
      'emphasis past the limit',
      asBody(`${'*a '.repeat(200_000)}b${' a*'.repeat(200_000)}`),
      'limit-exceeded',
    ],
    ['emphasis at the limit', asBody(`${'*a '.repeat(5000)}b${' a*'.repeat(5000)}`), 'limit-exceeded'],
    [
      'lists that nest by indent',
      asBody(staircase(250, (step) => `${'\t'.repeat(step * 50)}${'- '.repeat(100)}a`)),
      'limit-exceeded',
    ],
    ['half a million items', asBody(fill('- a\n')), 'limit-exceeded'],
    [
      'a wide table of short rows',
      asBody(`${'|a'.repeat(200)}\n${'|-'.repeat(200)}\n${'a\n'.repeat(900_000)}`),
      'limit-exceeded',
    ],
    ['spaces after the fence', `---${fill(' ')}!`, 'frontmatter-missing'],
    ['deep YAML', asYaml(`x: ${'{a: '.repeat(5000)}${'}'.repeat(5000)}`), 'frontmatter-invalid'],
    [
      'aliases that multiply',
      asYaml(`k0: &k0 [x]\n${staircase(40, (n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`)}`),
      'frontmatter-invalid',
    ],
    ['an alias inside itself', asYaml('allowed-tools: &x\n  - *x'), 'frontmatter-invalid'],
    ['thousands of stray keys', asYaml(' c: d\n'.repeat(9000)), 'frontmatter-invalid'],
  ])('reports %s and checks the next skill', async (_, text, rule) => {
    const folder = makeFolder({ 'skills/a/SKILL.md': text, 'skills/b/SKILL.md': skillText('wrong') });
    const command = [
      process.execPath,
      '--max-old-space-size=256',
      commandPath,
      'validate',
      '--format',
      'json',
    ];
    // The cap is on processor time, so a busy machine does not trip it.
    const capped = ['-c', 'ulimit -t 30; exec "$@"', 'sh', ...command];
    const { status, stdout } = await run('sh', capped, { cwd: folder });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics.map(({ file, rule }) => `${file} ${rule}`)).toEqual(
      expect.arrayContaining([`skills/a/SKILL.md ${rule}`, 'skills/b/SKILL.md name-mismatch']),
    );
  });
});
