import fs, {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planInstall } from '../../src/install/commands/add.ts';
import { change } from '../../src/install/commands/change.ts';
import { check } from '../../src/install/commands/check.ts';
import { planRemoval } from '../../src/install/commands/remove.ts';
import { SkillsiteError } from '../../src/model/errors.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const name = fc.constantFrom('one', 'two');
const folder = fc.constantFrom('.claude/skills', '.agents/skills');
const agents = fc.subarray(['claude-code', 'agents', 'cursor']);
const skills = fc.subarray(['one', 'two']);
const file = fc.constantFrom(
  'SKILL.md',
  'notes.md',
  '.env',
  'scripts/.env',
  'scripts/run.sh',
  'node_modules/a.js',
);
const edit = fc.record({ folder, name, file });
const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const meanwhile = fc.option(fc.record({ edit, atRename: fc.nat(6) }), { freq: 2 });
const steps = fc.oneof(
  step('install', { skills, agents }),
  step('installOwn', { folder, within: fc.constantFrom('', 'one', '../..'), agents }),
  step('update', { meanwhile }),
  step('remove', { skills, agents, meanwhile }),
  step('pull', { removes: skills }),
  step('edit', { edit }),
  step('copy', { folder, name }),
  step('link', { folder, name: fc.constantFrom('', 'one'), outside: fc.boolean() }),
  step('loseReceipt'),
);

/** Runs the command without --force. Gives false when it refuses. */
async function run(root, typed, planner = planInstall) {
  const request = {
    skills: [],
    collections: [],
    plugins: [],
    agents: [],
    withLinks: false,
    update: false,
    ...typed,
  };
  const quiet = () => undefined;
  const options = { force: false, offline: true, timeout: 30, dryRun: false, tell: quiet, report: quiet };
  try {
    await change({ root, global: false }, { ...options, sweeps: !typed.source }, (fetcher, project) =>
      planner(fetcher, project, request),
    );
    return true;
  } catch (error) {
    if (error instanceof SkillsiteError) return false;
    throw error;
  }
}

function makeWorld() {
  const [library, root, outside] = [
    makeFolder({ ...skill('one'), ...skill('two') }),
    makeFolder(),
    makeFolder(),
  ];
  /** What the user made, by real path: the text of a file, or null for a folder. */
  const made = new Map();
  const copies = new Set();
  let version = 0;

  function save(location, text) {
    const path = join(root, location);
    const first = mkdirSync(dirname(path), { recursive: true });
    if (first && !/skills\/./.test(first)) made.set(realpathSync(first), null);
    fs.writeFileSync(path, text);
    made.set(realpathSync(path), text);
    return realpathSync(path);
  }
  const saveEdit = ({ folder, name, file }) =>
    copies.delete(save(`${folder}/${name}/${file}`, skillText(name, { intro: `Edit ${++version}.` })));
  const publish = () =>
    writeFiles(library, {
      ...skill('one', { intro: `Version ${++version}.` }),
      'skills/two/scripts/run.sh': String(version),
    });
  const isFree = (location) => !lstatSync(join(root, location), { throwIfNoEntry: false });

  /** Saves an edit just before one of the renames by which `work` changes the disk. */
  async function racing(meanwhile, work) {
    const { renameSync } = fs;
    let count = 0;
    fs.renameSync = (...args) => {
      const { edit, atRename } = meanwhile ?? {};
      if (count++ === atRename && existsSync(join(root, edit.folder, edit.name))) saveEdit(edit);
      renameSync(...args);
    };
    syncBuiltinESMExports();
    await work().finally(() => {
      fs.renameSync = renameSync;
      syncBuiltinESMExports();
    });
  }

  const actions = {
    install: ({ skills, agents }) => run(root, { source: library, skills, agents }),
    installOwn: ({ folder, within, agents }) => run(root, { source: join(root, folder, within), agents }),
    update: ({ meanwhile }) => racing(meanwhile, () => publish() && run(root, { update: true })),
    remove: ({ skills, agents, meanwhile }) =>
      racing(meanwhile, () => run(root, { source: library, skills, agents }, planRemoval)),
    async pull({ removes }) {
      const teammate = makeFolder();
      await run(teammate, { source: publish() });
      if (removes.length > 0) await run(teammate, { skills: removes }, planRemoval);
      for (const each of ['skillsite.install.json', 'skillsite.install.lock.json'])
        cpSync(join(teammate, each), join(root, each));
      if (await run(root, {})) expect((await check({ root, global: false })).differences).toEqual([]);
    },
    edit: ({ edit }) => saveEdit(edit),
    copy({ folder, name }) {
      if (!isFree(`${folder}/${name}`)) return;
      copies.add(
        save(`${folder}/${name}/SKILL.md`, readFileSync(join(library, 'skills', name, 'SKILL.md'), 'utf8')),
      );
    },
    link({ folder, name, outside: leadsOut }) {
      const other = folder === '.claude/skills' ? '.agents/skills' : '.claude/skills';
      const target = join(leadsOut ? outside : root, other, name);
      if (!isFree(join(folder, name)) || !existsSync(leadsOut ? outside : target)) return;
      if (leadsOut) made.set(writeFiles(target, { 'mine.md': 'Mine.' }) + '/mine.md', 'Mine.');
      mkdirSync(dirname(join(root, folder, name)), { recursive: true });
      symlinkSync(target, join(root, folder, name));
      if (!name) made.set(target, null);
    },
    loseReceipt: () => rmSync(join(root, '.skillsite-install'), { recursive: true, force: true }),
  };

  return async (step) => {
    // With no receipt, a copy that matches the lock cannot be told from one that an earlier release wrote.
    const isInferred = step.kind === 'pull' || existsSync(join(root, 'skillsite.install.lock.json'));
    if (isInferred && !existsSync(join(root, '.skillsite-install')))
      for (const path of copies) made.delete(path);
    try {
      await actions[step.kind](step);
    } catch (error) {
      // The user cannot save through a link that leads nowhere.
      if (!['edit', 'copy', 'link'].includes(step.kind)) throw error;
    }
    for (const [path, text] of made) {
      expect(existsSync(path), path).toBe(true);
      if (text !== null) expect(readFileSync(path, 'utf8'), path).toBe(text);
    }
  };
}

test('after any commands, pulls, edits and links, all that the user made is intact', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(steps, { maxLength: 3 }),
      fc.array(steps, { minLength: 4, maxLength: 8 }),
      async (before, after) => {
        const take = makeWorld();
        for (const each of [...before, { kind: 'install', skills: [], agents: [] }, ...after])
          await take(each);
      },
    ),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 4) },
  );
});
