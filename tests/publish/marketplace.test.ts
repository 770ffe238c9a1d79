import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { archiveSource } from '../../src/files/archive-source.ts';
import { sha256 } from '../../src/model/hashes.ts';
import { skillsite } from '../support/command.ts';
import { executable, makeFolder, readFiles, symlink } from '../support/folders.ts';
import { buildSite, deadLinks, findAll, linksIn, textsOf } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { edit, vendored, vendorOk } from '../vendoring/upstream.ts';

const SITE = 'https://example.com/team/';
const MARKER = 'zanzibar';
const json = JSON.stringify;
const at = (folder, options) => ({ [`${folder}/SKILL.md`]: skillText(folder.split('/').at(-1), options) });
const internal = { frontmatter: 'metadata:\n  internal: true', intro: MARKER };

async function unpacked(bytes) {
  const source = await archiveSource('plugin.zip', bytes);
  const texts = [...source.files.keys()].map(async (path) => [
    path,
    String(Buffer.from(await source.read(path))),
  ]);
  return { source, texts: Object.fromEntries(await Promise.all(texts)) };
}

/** The marketplace, and each of its archives as fetched from its URL and checked against its digest. */
async function marketplaceOf(site) {
  const file = JSON.parse(site.read('marketplace.json'));
  const archives = {};
  for (const { name, source } of file.plugins.filter((entry) => entry.source.source === 'archive')) {
    expect(source.url.startsWith(SITE)).toBe(true);
    const bytes = readFileSync(join(site.out, source.url.slice(SITE.length)));
    expect(sha256(bytes)).toBe(source.sha256);
    const archive = await unpacked(bytes);
    archives[name] = { ...archive, manifest: JSON.parse(archive.texts['.claude-plugin/plugin.json']) };
  }
  return { file, archives };
}

const remote = { name: 'far', category: 'Review', strict: false, skills: ['./one'] };
const files = {
  LICENSE: 'MIT License',
  ...config({ preset: 'spec', collections: { picks: { include: ['audit'] } } }),
  '.claude-plugin/marketplace.json': json({
    name: 'acme-tools',
    owner: { name: 'Acme' },
    metadata: { description: 'Tools of Acme.' },
    plugins: [
      { ...remote, source: { source: 'url', url: `https://me:${MARKER}@example.org/far.git` } },
      { name: 'review', source: './plugins/review', category: 'Review', description: 'Reviews.' },
      { name: 'claude-chat', source: './plugins/chat', skills: ['./extra/hello', `./extra/${MARKER}`] },
      { name: `${MARKER}-kit`, source: './plugins/private' },
      { name: 'local', source: { source: 'command', command: 'make plugin' } },
    ],
  }),
  'plugins/review/.claude-plugin/plugin.json': json({
    name: 'review',
    displayName: 'Code Review',
    version: '1.0.0',
    license: 'Apache-2.0',
  }),
  'plugins/review/README.md': 'Start with [audit](skills/audit/SKILL.md) or [the scan](scripts/scan.sh).',
  'plugins/review/scripts/scan.sh': executable('#!/bin/sh\necho scan\n'),
  'plugins/review/scripts/linked.md': symlink(`../../chat/extra/${MARKER}/SKILL.md`),
  'plugins/review/.env': MARKER,
  'plugins/review/agents/judge.md': '---\nname: judge\ndescription: Judges a finding.\n---\nJudge.',
  'plugins/review/commands/go.md': '---\ndescription: Starts it.\n---\nGo.',
  'plugins/review/hooks/hooks.json': json({
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo done' }] }] },
  }),
  'plugins/review/.mcp.json': json({ mcpServers: { notes: { command: 'node', args: ['notes.js'] } } }),
  ...at('plugins/review/skills/audit', { intro: 'Run `${CLAUDE_PLUGIN_ROOT}/scripts/scan.sh`.' }),
  ...at('plugins/review/skills/setup', { intro: 'For review.' }),
  ...at('plugins/chat/skills/setup', { intro: 'For chat.' }),
  'plugins/chat/.mcp.json': json({ mcpServers: { web: { url: 'https://example.org/mcp' } } }),
  ...at('plugins/chat/extra/hello'),
  ...at(`plugins/chat/extra/${MARKER}`, internal),
  ...at(`plugins/private/skills/${MARKER}-two`, internal),
};

describe('a library of plugins', () => {
  let site, file, archives;
  beforeAll(async () => {
    site = await buildSite(files, ['--site', SITE]);
    ({ file, archives } = await marketplaceOf(site));
  }, 60_000);

  test('is a marketplace of its plugins and collections, and says what it renames or leaves out', () => {
    expect(file).toMatchObject({
      name: 'acme-tools',
      owner: { name: 'Acme' },
      description: 'Tools of Acme.',
    });
    expect(file.plugins.map(({ name }) => name)).toEqual(['far', 'review', 'chat', 'picks']);
    expect(file.plugins[0]).toMatchObject({ ...remote, source: { url: 'https://example.org/far.git' } });
    expect(site.stderr).toContain('claude-chat as chat');
    expect(site.stderr).toContain('leaves out: local');
  });

  test('an archive holds the whole plugin, with its modes and licence, and no version to hold updates back', () => {
    const { source, manifest } = archives.review;
    expect([...source.files.keys()]).toEqual(
      expect.arrayContaining([
        '.mcp.json',
        'LICENSE.txt',
        'agents/judge.md',
        'hooks/hooks.json',
        'skills/audit/SKILL.md',
      ]),
    );
    expect(source.files.get('scripts/scan.sh').executable).toBe(true);
    expect(manifest).toMatchObject({ name: 'review', displayName: 'Code Review', description: 'Reviews.' });
    expect(manifest).not.toHaveProperty('version');
    expect(archives.chat.manifest).toMatchObject({ name: 'chat', skills: ['./extra/hello'] });
    expect(JSON.parse(archives.chat.texts['.mcp.json']).mcpServers.web.type).toBe('http');
    expect(archives.chat.texts['skills/setup/SKILL.md']).toContain('For chat.');
  });

  test('nothing of an internal skill, a .env or a login is in any page, name or archive', async () => {
    const everything = Object.entries(readFiles(site.out)).filter(([path]) => !path.startsWith('full-text/'));
    for (const [path, bytes] of everything) {
      const text = path.endsWith('.zip') ? json((await unpacked(bytes)).texts) : String(bytes);
      expect(path + text, path).not.toContain(MARKER);
    }
  });

  test('a plugin’s page has its commands, parts and readme, and each link works', () => {
    const page = site.page('plugins/review/');
    expect(textsOf(page, 'h1')).toEqual(['Code Review']);
    expect(textsOf(page, '.command')).toEqual([
      `/plugin marketplace add ${SITE}marketplace.json`,
      '/plugin install review@acme-tools',
      'claude --plugin-dir ./review.zip',
    ]);
    expect(linksIn(page, '.article-body')).toMatchObject({
      audit: '/team/skills/audit/',
      '/review:go': '/team/plugins/review/files/commands-go-md/',
      judge: '/team/plugins/review/files/agents-judge-md/',
      Stop: '/team/plugins/review/files/hooks-hooks-json/',
      notes: '/team/plugins/review/files/mcp-json/',
    });
    expect(linksIn(page, '.prose')['the scan']).toBe('/team/plugins/review/files/scripts-scan-sh/');
    expect(textsOf(site.page('plugins/far/'), '.notice')).toEqual([expect.stringContaining('has not read')]);
    expect(deadLinks(site.out, '/team/')).toEqual([]);
  });

  test('a plugin’s licence is nearer than the library’s', () => {
    expect(textsOf(site.page('skills/audit/'), 'dd')).toContain('Apache-2.0 from the plugin’s manifest');
    expect(textsOf(site.page('skills/hello/'), 'dd')).toContain('MIT from the library’s LICENSE');
  });

  test('the home page takes its words from the manifest, and plugins are listed by category', () => {
    const home = site.page('');
    expect([textsOf(home, 'h1'), textsOf(home, '.lead')]).toEqual([['acme-tools'], ['Tools of Acme.']]);
    const plugins = site.page('plugins/');
    const groups = findAll(plugins, 'section').map((group) => [
      ...textsOf(group, 'h2'),
      ...textsOf(group, 'a'),
    ]);
    expect(groups).toEqual([
      ['Review', 'Code Review'],
      ['Other', 'claude-chat'],
      ['Review, in other repositories', 'far'],
      ['In other repositories', 'local'],
    ]);
  });

  test('namesakes are told apart', () => {
    const links = linksIn(site.page(''), '.rows');
    for (const name of ['review:setup', 'claude-chat:setup'])
      expect(textsOf(site.page(links[name].slice('/team/'.length)), 'h1')).toEqual([name]);
  });

  test('a skill that needs its plugin’s files says so, and offers the plugin first', () => {
    const page = site.page('skills/audit/');
    expect(textsOf(page, '.notice')).toEqual([
      expect.stringContaining('outside its folder: scripts/scan.sh'),
    ]);
    expect(textsOf(page, '.command').map((command) => command.split(' ')[0])).toEqual([
      '/plugin',
      '/plugin',
      'claude',
      'npx',
    ]);
    expect(textsOf(site.page('skills/hello/'), '.notice')).toEqual([]);
    expect(textsOf(site.page('collections/picks/'), '.command')).toContain(
      '/plugin install picks@acme-tools',
    );
  });
});

test('without an https address there is no marketplace, and pages point at the repository', async () => {
  const settings = config({ preset: 'spec', repository: 'https://github.com/acme/tools', branch: 'main' });
  const site = await buildSite({ ...files, ...settings }, ['--site', 'http://example.com']);
  expect(existsSync(join(site.out, 'marketplace.json'))).toBe(false);
  expect(textsOf(site.page('plugins/claude-chat/'), '.command')).toEqual([
    '/plugin marketplace add acme/tools',
    '/plugin install claude-chat@acme-tools',
    'claude --plugin-dir ./chat.zip',
  ]);
});

test('a library with neither is one plugin, whose base layer comes patched and with its licence', async () => {
  const marketplace = { name: 'team', owner: 'The team' };
  const own = { ...config({ site: SITE, marketplace }), ...skill('deploy'), ...skill(MARKER, internal) };
  const { library } = await vendored({ LICENSE: 'MIT License', ...skill('pdf') }, own);
  edit(library, 'upstream/acme/pdf/SKILL.md', 'Do the work', 'Do it our way');
  await vendorOk(library, 'patch', 'pdf');
  const site = await buildSite(library);
  const { file, archives } = await marketplaceOf(site);
  expect(file).toMatchObject({ name: 'team', owner: { name: 'The team' }, plugins: [{ name: 'team' }] });
  expect(archives.team.texts).toEqual({
    '.claude-plugin/plugin.json': expect.any(String),
    'skills/deploy/SKILL.md': skillText('deploy'),
    'skills/pdf/LICENSE.txt': 'MIT License',
    'skills/pdf/SKILL.md': expect.stringContaining('Do it our way'),
  });
  expect(textsOf(site.page(''), '.command')).toContain('/plugin install team@team');
}, 60_000);

test('a reserved marketplace name in the config is refused', async () => {
  const library = makeFolder({ ...skill('deploy'), ...config({ marketplace: { name: 'agent-skills' } }) });
  expect(await skillsite(library, ['build'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('reserves'),
  });
});
