import { chmodSync, lstatSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { openLibrary } from '../../src/library/open-library.ts';
import { sha256 } from '../../src/model/hashes.ts';
import { ancestorsOf } from '../../src/model/paths.ts';
import { findingsIn } from '../../src/validate/validate.ts';
import { commitAll } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skillText } from '../support/skills.ts';
import { plainLibrary } from './snapshots.ts';

const { constantFrom: oneOf, tuple } = fc;

const folders = ['skills/a', 'skills/b', 'skills/a/inner', 'skills/group/c', 'more/a', 'upstream/tools/base'];
const inFolders = (...names) => folders.flatMap((folder) => names.map((name) => `${folder}/${name}`));
const entries = [...inFolders('SKILL.md'), 'skills/loose.md'];
const others = [...inFolders('references/x.md', 'references/X.md', 'run.sh', 'x.log'), 'README.md'];
const mentions = [
  'See [b](../b/SKILL.md#done), `a` and [c](../c/SKILL.md).',
  'Read [x](references/x.md#part), [[x]] and `references/`.',
  'Not this skill: use `base` or **c**.',
  '## Part\n\nSee [it](../a/references/x.md#part) and [the top](../../README.md).',
  '',
];

const vendored = skillText('base', { intro: mentions[0] });
const pin = { repo: 'example/skills', ref: '0123456789abcdef0123456789abcdef01234567' };
const manifest = (skills) => JSON.stringify({ sources: [{ name: 'tools', ...pin, license: 'MIT', skills }] });
const locked = {
  name: 'base',
  from: 'base',
  files: [{ path: 'SKILL.md', mode: '644', sha256: sha256(vendored) }],
};
const marketplaces = [
  [{ name: 'p', source: './' }],
  [{ name: 'p', source: './', skills: ['./skills/b', './more'] }],
  [
    { name: 'p', source: './', version: '1.0.0' },
    { name: 'q', source: './more', skills: './a' },
  ],
].map((plugins) => JSON.stringify({ name: 'm', owner: { name: 'o' }, plugins }));
const hooks = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } });
const start = {
  '.claude-plugin/marketplace.json': marketplaces[0],
  'hooks/hooks.json': hooks('true'),
  'skills/a/SKILL.md': skillText('a', { intro: `${mentions[0]}\n\n${mentions[1]}` }),
  'skills/a/references/x.md': '## Part\n',
  'skills/b/SKILL.md': skillText('b', { intro: `${mentions[2]}\n\n${mentions[3]}` }),
  'upstream/tools/base/SKILL.md': vendored,
  'upstream.json': manifest(['base']),
  'upstream.lock.json': JSON.stringify({
    version: 1,
    sources: [{ slug: 'tools', origin: pin.repo, pin: pin.ref, licenseFiles: [], skills: [locked] }],
  }),
};

const entryText = tuple(oneOf('a', 'b', 'c', 'base'), oneOf(...mentions), oneOf('', 'internal: true')).map(
  ([name, intro, frontmatter]) => skillText(name, { intro, frontmatter }),
);
const configs = [
  { roots: ['more', 'skills'] },
  { exclude: ['skills/b', '**/references'] },
  { preset: 'spec', skeleton: { aliases: { Done: ['Part'] } } },
  { unknown: true },
].map((settings) => JSON.stringify(settings));
const anywhere = oneOf(...folders, ...entries, ...others, ...Object.keys(start), 'skills', 'skills/group');
const settings = oneOf(
  '.gitignore',
  'skills/.gitignore',
  'skillsite.config.json',
  'skills/group/skillsite-build.json',
);
const write = (where, what) => tuple(oneOf('write'), where, what);
const save = fc.oneof(
  write(oneOf('skills/a/SKILL.md', 'skills/b/SKILL.md'), entryText),
  write(oneOf('skills/a/references/x.md'), oneOf(...mentions)),
  tuple(oneOf('write'), oneOf(...mentions)).map(([kind, intro]) => [
    kind,
    'skills/b/SKILL.md',
    skillText('b', { intro }),
  ]),
);
const step = fc.oneof(
  { arbitrary: save, weight: 5 },
  { arbitrary: write(oneOf('.claude-plugin/marketplace.json'), oneOf(...marketplaces, '{')), weight: 2 },
  write(
    oneOf('.claude-plugin/plugin.json', 'more/.claude-plugin/plugin.json'),
    oneOf('{"name":"q","version":"2.0.0"}', '{"name":"r","skills":"./a"}'),
  ),
  write(oneOf('hooks/hooks.json'), oneOf(hooks('${CLAUDE_PLUGIN_ROOT}/skills/a/run.sh'), '[')),
  { arbitrary: write(oneOf(...entries), entryText), weight: 3 },
  write(oneOf(...others, 'skills/loose.md', 'skills/group/skillsite-build.json'), oneOf(...mentions)),
  write(oneOf('.gitignore', 'skills/.gitignore'), oneOf('*.log', 'b/', 'references/', '')),
  write(oneOf('skillsite.config.json'), oneOf(...configs)),
  write(oneOf('upstream.json'), oneOf(manifest(['base']), manifest(['base', 'c']), '{')),
  write(anywhere, oneOf('../b', '../a/SKILL.md', 'references', '../../more/a', '/').map(symlink)),
  tuple(oneOf('rename'), anywhere, anywhere),
  tuple(oneOf('remove'), fc.oneof(anywhere, settings)),
  tuple(oneOf('makeFolder', 'makeExecutable'), anywhere),
);

/** Applies a step if it makes sense, and gives the paths that a watcher would report. */
function apply(root, [kind, path, other]) {
  const stats = (location) => lstatSync(join(root, location), { throwIfNoEntry: false });
  // Nothing is done through a link, so nothing is done outside the folder.
  const isReachable = (location) =>
    ancestorsOf(location)
      .reverse()
      .every((folder) => stats(folder)?.isDirectory() ?? true);
  if (!isReachable(path) || (kind === 'rename' && !isReachable(other))) return [];
  if (kind === 'remove' || (kind === 'write' && (other.target || !stats(path)?.isFile()))) {
    rmSync(join(root, path), { recursive: true, force: true });
  }
  if (kind === 'write') writeFiles(root, { [path]: other });
  if (kind === 'makeFolder' && !stats(path)) mkdirSync(join(root, path), { recursive: true });
  if (kind === 'makeExecutable' && stats(path)?.isFile()) chmodSync(join(root, path), 0o755);
  if (kind !== 'rename') return [path];
  if (!stats(path) || `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`)) return [];
  rmSync(join(root, other), { recursive: true, force: true });
  mkdirSync(join(root, posix.dirname(other)), { recursive: true });
  renameSync(join(root, path), join(root, other));
  return [path, other];
}

const outcomeOf = (reading) =>
  reading.then(
    (library) => ({ library: plainLibrary(library), findings: findingsIn(library) }),
    (error) => ({ error: error.message }),
  );

test.for([
  ['in a repository', true, 6],
  ['outside any repository', false, 14],
])('an open library %s equals a fresh load after any changes', async ([, isRepository, runs]) => {
  const batches = fc.array(fc.array(step, { minLength: 1, maxLength: 2 }), { minLength: 6, maxLength: 10 });
  await fc.assert(
    fc.asyncProperty(batches, async (batches) => {
      const root = makeFolder(start);
      if (isRepository) commitAll(root);
      const open = await openLibrary(root);
      const first = open.library;
      const asFirstSeen = await outcomeOf(Promise.resolve(first));
      expect(first.skills.map(({ name }) => name)).toEqual(['a', 'b', 'base']);
      for (const batch of batches) {
        const updated = await outcomeOf(open.update(batch.flatMap((one) => apply(root, one))));
        expect(updated).toEqual(await outcomeOf(loadLibrary(root)));
      }
      expect(await outcomeOf(Promise.resolve(first))).toEqual(asFirstSeen);
      expect(await outcomeOf(loadLibrary(root, { lazy: true }))).toEqual(await outcomeOf(open.update([])));
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? runs) },
  );
});
