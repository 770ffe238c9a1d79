import { createHash } from 'node:crypto';
import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { skill } from '../support/skills.ts';

const NAMES = ['index', 'istanbul', 'zebra', 'äpfel', '技能'];
const digests = ({ out }) =>
  Object.entries(readFiles(out)).map(
    ([path, bytes]) => `${path} ${createHash('sha256').update(bytes).digest('hex')}`,
  );

function linkedSkill(name, other, word = 'plain') {
  const intro = `Uses \`${other}\`, [its notes](../${other}/notes.md#${word}) and ![a mark](mark.svg). 检查数据库 ${word} 1234567\n\n\`\`\`js\nlet ${word};\n\`\`\``;
  return {
    ...skill(name, { intro, frontmatter: `tags: [${other}, Ilık]` }),
    [`skills/${name}/notes.md`]: `## ${word}\n`,
    [`skills/${name}/mark.svg`]: `<svg id="${word}"/>`,
  };
}
const files = Object.assign({}, ...NAMES.map((name, at) => linkedSkill(name, NAMES.at(at - 1))));

test('a library gives the same bytes wherever it lies, and in any locale, time zone or number of threads', async () => {
  const here = await buildSite(makeFolder(files, 'one'), ['--allow-errors'], { TZ: 'UTC', LC_ALL: 'C' });
  const threads = { RAYON_NUM_THREADS: '7', TOKIO_WORKER_THREADS: '7', UV_THREADPOOL_SIZE: '1' };
  const elsewhere = makeFolder(Object.fromEntries(Object.entries(files).reverse()), 'an öther');
  const there = await buildSite(elsewhere, ['--allow-errors'], {
    TZ: 'Pacific/Kiritimati',
    LC_ALL: 'tr_TR.UTF-8',
    ...threads,
  });
  expect(digests(there)).toEqual(digests(here));
});

test('a cached build equals a cold one after any edits, renames and deletions', async () => {
  const name = fc.constantFrom(...NAMES);
  const kind = fc.constantFrom(
    'edit',
    'edit',
    'rename',
    'delete',
    'delete a file',
    'change the base',
    'change an alias',
    'edit a file',
    'hide',
  );
  const step = fc.array(fc.tuple(kind, name, name, fc.constantFrom('plain', 'other')), {
    minLength: 1,
    maxLength: 3,
  });
  const library = makeFolder({ ...files, ...skill('constant') });
  const at = (path) => join(library, 'skills', path);
  const configure = (settings) => writeFiles(library, { 'skillsite.config.json': JSON.stringify(settings) });
  // Always into one folder, so that each build keeps what it can of the last.
  const out = makeFolder({}, 'site');
  async function rebuild() {
    const { status, stderr } = await skillsite(library, ['build', '--allow-errors', '--out', out]);
    expect(status, stderr).toBe(0);
    return { out };
  }
  await rebuild();

  for (const changes of await fc.sample(step, { numRuns: Number(process.env.FUZZ_RUNS ?? 10) })) {
    for (const [kind, one, other, word] of changes) {
      if (kind === 'edit') writeFiles(library, linkedSkill(one, other, word));
      if (kind === 'rename' && existsSync(at(one)) && !existsSync(at(`${other}-2`)))
        renameSync(at(one), at(`${other}-2`));
      if (kind === 'delete') rmSync(at(one), { recursive: true, force: true });
      if (kind === 'delete a file') rmSync(at(`${one}/notes.md`), { force: true });
      if (kind === 'edit a file') writeFiles(library, { [`skills/${one}/mark.svg`]: `<svg id="${other}"/>` });
      if (kind === 'hide') writeFiles(library, skill(one, { frontmatter: 'metadata:\n  internal: true' }));
      if (kind === 'change the base') configure({ base: word });
      if (kind === 'change an alias') configure({ skeleton: { aliases: { Done: ['Owns'] } } });
    }
    const [cached, cold] = await Promise.all([
      rebuild(),
      buildSite(library, ['--allow-errors', '--no-cache']),
    ]);
    expect(digests(cached), JSON.stringify(changes)).toEqual(digests(cold));
  }
});

test('a damaged or unwritable cache is ignored, and --no-cache writes none', async () => {
  const library = makeFolder(files);
  const home = makeFolder();
  const build = async (args = [], XDG_CACHE_HOME = home) =>
    digests(
      await buildSite(library, ['--allow-errors', ...args], {
        XDG_CACHE_HOME,
        NODE_COMPILE_CACHE: undefined,
      }),
    );
  const cold = await build(['--no-cache']);
  expect(readdirSync(home)).toEqual([]);

  await build();
  const stored = Object.entries(readFiles(join(home, 'skillsite/results')));
  const alter = (whole) => Buffer.from(whole.toString('latin1').replaceAll('plain', 'wrong'), 'latin1');
  expect(stored.some(([, whole]) => !alter(whole).equals(whole))).toBe(true);
  for (const damage of [alter, (whole) => whole.subarray(0, whole.length / 2), () => '']) {
    rmSync(home, { recursive: true });
    writeFiles(
      join(home, 'skillsite/results'),
      Object.fromEntries(stored.map(([path, whole]) => [path, damage(whole)])),
    );
    expect(await build()).toEqual(cold);
  }
  const file = join(makeFolder({ taken: '' }), 'taken');
  expect(await build([], file)).toEqual(cold);
});
