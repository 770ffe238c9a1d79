import { expect, test } from 'vitest';
import { sha256 } from '../../src/model/hashes.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { makeRepository, manifest, read, vendored, vendorOk } from './upstream.ts';

const page = (description) => `---\ndescription: ${description}\n---\n\n# Title\n`;

async function namesIn(library) {
  const { stdout } = await skillsite(library, ['list', '--format', 'json']);
  return JSON.parse(stdout).skills.map(({ name }) => name);
}

test.each([
  [
    'skills/',
    {
      ...skill('pdf'),
      'skills/colon.md': page('Reviews code. Use when: a change is ready'),
      'skills/saved-on-windows.md': `\uFEFF${page('Saved with a mark.').replaceAll('\n', '\r\n')}`,
      'skills/README.md': page('About these skills.'),
      'skills/index.md': page('A list of them.'),
      'skills/notes.md': '# No description\n',
      'skills/pdf/inner/SKILL.md': skillText('inner'),
      'skills/pdf/examples/sample/SKILL.md': skillText('sample'),
      'skills/office/folder/SKILL.md': skillText('declared'),
      'skills/node_modules/package/SKILL.md': skillText('package'),
      'docs/outside/SKILL.md': skillText('outside'),
    },
    ['colon', 'declared', 'inner', 'pdf', 'saved-on-windows'],
  ],
  [
    'plugins',
    {
      'plugins/a/skills/xlsx/SKILL.md': skillText('xlsx'),
      'plugins/a/skills/loose.md': page('Use when: asked'),
      'plugins/a/skills/AGENTS.md': page('For agents.'),
      'plugins/a/commands/run.md': page('A command.'),
    },
    ['loose', 'xlsx'],
  ],
  [
    'the roots of its config',
    {
      'skillsite.config.json': JSON.stringify({ roots: ['team'], exclude: ['team/draft'] }),
      'team/pdf/SKILL.md': skillText('pdf'),
      'team/loose.md': page('One file.'),
      'team/draft/SKILL.md': skillText('draft'),
      ...skill('outside'),
    },
    ['loose', 'pdf'],
  ],
  ['its top folder', { 'SKILL.md': skillText('solo'), ...skill('inner') }, ['inner', 'solo']],
])(
  'vendor add and list find the same skills in a repository that keeps them in %s',
  async (_, files, names) => {
    const { upstream, library } = await vendored(files);
    expect(await namesIn(upstream.path)).toEqual(names);
    expect(await namesIn(library)).toEqual(names);
  },
);

test('a locked file that the finder passes over is still restored and checked', async () => {
  const text = page('About these skills.');
  const upstream = makeRepository({ ...skill('pdf'), 'skills/README.md': text });
  const files = [{ path: 'SKILL.md', mode: '644', sha256: sha256(text) }];
  const skills = [{ name: 'README', from: 'skills/README.md', files }];
  const source = { slug: 'acme', origin: upstream.path, pin: upstream.commit, licenseFiles: [], skills };
  const library = makeFolder({
    ...manifest({ name: 'acme', repo: upstream.path, ref: upstream.commit, skills: ['README'] }),
    'upstream.lock.json': JSON.stringify({ version: 1, sources: [source] }),
  });
  await vendorOk(library, 'sync');
  expect(read(library, 'upstream/acme/README/SKILL.md')).toBe(text);
  await vendorOk(library, 'verify', '--remote');
});

test('an internal skill is vendored only when it is named', async () => {
  const upstream = makeRepository({
    ...skill('pdf'),
    ...skill('payroll', { frontmatter: 'metadata:\n  internal: true\n' }),
  });
  const library = makeFolder();
  expect((await skillsite(library, ['vendor', 'add', upstream.path])).stderr).toContain(
    'Left out 1 internal skill.',
  );
  expect(read(library, 'upstream.lock.json')).not.toContain('payroll');
  await vendorOk(library, 'add', upstream.path, 'payroll');
  expect(read(library, 'upstream/acme/payroll/SKILL.md')).toContain('internal: true');
});

test("a plugin's licence covers its vendored skills before the licence at the source's top", async () => {
  const plugin = (name, license) => ({
    [`plugins/${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name, license }),
    [`plugins/${name}/skills/${name}/SKILL.md`]: skillText(name),
  });
  const { upstream, library } = await vendored({
    LICENSE: 'MIT License\n',
    ...plugin('paid', 'Proprietary'),
    ...plugin('free'),
  });
  async function restricted() {
    const { diagnostics } = JSON.parse((await skillsite(library, ['validate', '--format', 'json'])).stdout);
    return diagnostics
      .filter(({ rule }) => /^upstream-.*license/.test(rule))
      .map(({ message }) => /paid|free/.exec(message)?.[0]);
  }
  expect(await restricted()).toEqual(['paid']);

  commitAll(writeFiles(upstream.path, { ...plugin('paid', 'Apache-2.0'), ...plugin('free', 'Proprietary') }));
  await vendorOk(library, 'update');
  expect(await restricted()).toEqual(['free']);
});
