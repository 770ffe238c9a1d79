import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { commitAll, git } from '../support/command.ts';
import { executable, makeFolder, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';
import {
  edit,
  list,
  makeRepository,
  read,
  readJson,
  refused,
  someSkills,
  stateOf,
  vendor,
  vendored,
  vendorOk,
} from './upstream.ts';

const ENTRY = 'upstream/acme/pdf/SKILL.md';
const PATCH = 'upstream/acme/pdf.patch';
const pins = (library) => readJson(library, 'upstream.json').sources.map(({ ref }) => ref);

function changeUpstream(upstream, from, to) {
  edit(upstream.path, 'skills/pdf/SKILL.md', from, to);
  return upstream.change();
}

async function patched(own) {
  const made = await vendored(someSkills, own);
  edit(made.library, ENTRY, 'Read the request.', 'Read it twice.');
  await vendorOk(made.library, 'patch', 'pdf');
  return made;
}

describe('vendor update', () => {
  test('a dry run writes nothing, and prints what the real one does', async () => {
    const { upstream, library } = await patched(skill('docx'));
    writeFiles(upstream.path, {
      ...skill('docx', { frontmatter: 'allowed-tools: Bash' }),
      'skills/pdf/scripts/send.py': 'print(1)\n',
    });
    const commit = changeUpstream(upstream, '- Never skip the checks.\n', '');
    const before = stateOf(library);
    const dry = await vendorOk(library, 'update', '--dry-run', '--format', 'markdown');
    expect(stateOf(library)).toEqual(before);
    expect(dry.stdout).toContain(
      [
        '### Review first\n',
        '- **`pdf`**: new script `scripts/send.py`',
        '- **`docx`** (upstream, overridden): allowed-tools widened by: `Bash`',
        '- **`pdf`**: guardrail removed: `Never skip the checks.`',
        '\n### Overrides and patches to check\n',
        '- The override `skills/docx` sits on **`docx`**, which was changed. Agents still get the override.',
        '- The patch `upstream/acme/pdf.patch` sits on **`pdf`**, which was changed.',
        '\n### Pins\n',
        `- **\`acme\`**: \`${upstream.commit.slice(0, 12)}\` → \`${commit.slice(0, 12)}\``,
      ].join('\n'),
    );

    expect((await vendorOk(library, 'update', '--format', 'markdown')).stdout).toBe(dry.stdout);
    expect(pins(library)).toEqual([commit]);
    expect(read(library, ENTRY)).toBe(
      read(upstream.path, 'skills/pdf/SKILL.md').replace('the request.', 'it twice.'),
    );
    await vendorOk(library, 'verify', '--remote');
    expect((await vendorOk(library, 'update')).stdout).toContain('nothing changed');
  });

  test('follows the tracked branch, and only for the source named', async () => {
    const [first, second] = [makeRepository(), makeRepository(skill('xlsx'), 'other')];
    git(first.path, 'branch', 'stable');
    const library = makeFolder();
    await vendorOk(library, 'add', first.path, '--ref', 'stable');
    await vendorOk(library, 'add', second.path);
    const stable = first.change();
    git(first.path, 'branch', '--force', 'stable');
    const newest = first.change();
    second.change();

    await vendorOk(library, 'update', 'acme');
    expect(pins(library)).toEqual([stable, second.commit]);
    expect((await vendorOk(library, 'update', 'acme')).stderr).toContain(
      'acme follows stable, which has not moved',
    );
    expect(await refused(library, ['update', '--ref', 'main'])).toContain('--ref is for one source');
    await vendorOk(library, 'update', 'acme', '--ref', 'main');
    expect(readJson(library, 'upstream.json').sources[0]).toMatchObject({ ref: newest, track: 'main' });
  });

  test('changes no source when a later one fails', async () => {
    const { upstream, library } = await vendored();
    const second = makeRepository(skill('xlsx'), 'other');
    await vendorOk(library, 'add', second.path);
    changeUpstream(upstream, 'Do the work', 'Work');
    git(second.path, 'mv', 'skills/xlsx', 'skills/sheets');
    second.change(skill('sheets'));
    expect(await refused(library, ['update'])).toMatch(/has no skill "xlsx"[^]*vendor remove xlsx/);
  });

  test('reports a changed licence and brings it along', async () => {
    const { upstream, library } = await vendored();
    upstream.change({ LICENSE: 'All rights reserved.\n' });
    const { stdout } = await vendorOk(library, 'update', '--format', 'json');
    expect(JSON.parse(stdout)).toMatchObject({
      pins: [{ source: 'acme', licenseChanged: true }],
      skills: [],
    });
    expect(read(library, 'upstream/acme/LICENSE')).toBe('All rights reserved.\n');
  });
});

describe('vendor patch', () => {
  test('records edits, new, removed and binary files and modes, and sync makes them again', async () => {
    const { library } = await patched();
    writeFiles(library, {
      'upstream/acme/pdf/a "b" 技能.sh': executable('no line end'),
      'upstream/acme/pdf/empty': '',
      'upstream/acme/pdf/new.bin': Buffer.from([0, 1, 13, 10]),
    });
    rmSync(join(library, 'upstream/acme/pdf/assets'), { recursive: true });
    chmodSync(join(library, 'upstream/acme/pdf/scripts/fill.sh'), 0o644);
    await vendorOk(library, 'patch', 'pdf');
    await vendorOk(library, 'verify', '--remote');
    const before = stateOf(library);
    const { vendored: shown } = (await loadLibrary(library)).skills.find(({ name }) => name === 'pdf');
    expect(shown.patch).toContain('-1. Read the request.\n+1. Read it twice.');

    rmSync(join(library, 'upstream/acme/pdf'), { recursive: true });
    rmSync(join(library, 'upstream.lock.json'));
    await vendorOk(library, 'sync');
    expect(stateOf(library)).toEqual(before);
  });

  test('needs no source when the last commit has the original, and goes when the edit is undone', async () => {
    const { upstream, library } = await vendored();
    const before = stateOf(library);
    commitAll(library);
    rmSync(upstream.path, { recursive: true });
    edit(library, ENTRY, 'the request.', 'it twice.');
    await vendorOk(library, 'patch', 'pdf');
    commitAll(library);
    edit(library, ENTRY, 'it twice.', 'the request.');
    await vendorOk(library, 'patch', 'pdf');
    expect(stateOf(library)).toEqual(before);
  });

  test('survives a change within its context', async () => {
    const { upstream, library } = await patched();
    changeUpstream(upstream, '## Procedure', '## Workflow');
    await vendorOk(library, 'update');
    expect(read(library, ENTRY)).toContain('## Workflow\n\n1. Read it twice.');
    await vendorOk(library, 'verify', '--remote');
  });

  test('goes once upstream has made the same change', async () => {
    const { upstream, library } = await patched();
    changeUpstream(upstream, 'the request.', 'it twice.');
    expect((await vendorOk(library, 'update')).stderr).toContain('no longer changes anything');
    expect(list(library, 'upstream/acme')).toEqual(['LICENSE', 'docx', 'pdf']);
  });

  test('a conflict stops with nothing changed, and --force gives way only there', async () => {
    const { upstream, library } = await patched();
    edit(library, ENTRY, 'The checks pass.', 'Ours pass.');
    await vendorOk(library, 'patch', 'pdf');
    changeUpstream(upstream, 'Read the request.', 'Skim it.');
    for (const flags of [[], ['--dry-run']])
      expect(await refused(library, ['update', ...flags])).toContain(
        `${PATCH} conflicts with upstream's change to SKILL.md at "1. Read it twice."`,
      );
    await vendorOk(library, 'update', '--force');
    expect(read(library, ENTRY)).toMatch(/Skim it\.[^]*Ours pass\./);
    await vendorOk(library, 'verify', '--remote');
  });

  test('an edited patch is an error until sync applies it', async () => {
    const { library } = await patched();
    edit(library, PATCH, 'twice', 'thrice');
    expect(await vendor(library, 'verify')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(PATCH),
    });
    await vendorOk(library, 'sync');
    expect(read(library, ENTRY)).toContain('thrice');
  });

  test.each([
    ['leads out of the skill', '../../escaped', '100644'],
    ['makes a link', 'link', '120000'],
  ])('a patch that %s is refused', async (_, path, mode) => {
    const { library } = await vendored();
    writeFiles(library, {
      [PATCH]: `diff --git a/${path} b/${path}\nnew file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+../x\n`,
    });
    expect(await refused(library, ['sync'])).toContain(PATCH);
  });
});

describe('local work', () => {
  test.each([['sync'], ['update'], ['remove', 'pdf'], ['remove', 'acme']])(
    '%s discards an edit only with --force',
    async (...args) => {
      const { upstream, library } = await vendored();
      changeUpstream(upstream, 'Do the work', 'Work');
      edit(library, ENTRY, 'Never', 'Mine');
      writeFiles(library, { 'upstream/acme/pdf/node_modules/notes.md': 'Mine' });
      expect(await refused(library, args)).toMatch(/SKILL\.md\n.*notes\.md[^]*--force/);
      await vendorOk(library, ...args, '--force');
      expect(Object.values(stateOf(library)).join()).not.toContain('Mine');
      await vendorOk(library, 'verify');
    },
  );

  test('an update leaves an edit alone where upstream changed nothing', async () => {
    const { upstream, library } = await vendored();
    upstream.change(skill('docx', { intro: 'Newer' }));
    edit(library, ENTRY, 'Never', 'Mine');
    await vendorOk(library, 'update');
    expect(read(library, ENTRY)).toContain('Mine');
  });

  test('a patch, and files that were there before vendoring, are local work too', async () => {
    const { upstream, library } = await patched();
    expect(await refused(library, ['remove', 'pdf'])).toContain(PATCH);
    expect(await refused(makeFolder({ [ENTRY]: 'Mine' }), ['add', upstream.path])).toContain(ENTRY);
  });
});

test('an update that changes nothing says so, and its JSON still counts the tokens', async () => {
  const { library } = await vendored();
  expect((await vendorOk(library, 'update')).stdout).toContain('nothing changed');
  const { tokens } = JSON.parse((await vendorOk(library, 'update', '--format', 'json')).stdout);
  expect(tokens.before.always).toBeGreaterThan(0);
  expect(tokens.after).toEqual(tokens.before);
});
