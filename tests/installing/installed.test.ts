import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { claudeCode } from '../support/claude-code.ts';
import { commandPath, git, skillsite } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { skillsClient } from '../support/skills-client.ts';
import { skill, skillText } from '../support/skills.ts';
import { edit, stateOf } from '../vendoring/upstream.ts';
import { installOk } from './project.ts';

const at = (folder, name, options) => ({ [`${folder}/${name}/SKILL.md`]: skillText(name, options) });
const TOKEN = 'settings-hold-this-secret';

let project, HOME;
const run = (line, cwd = project, env = {}) => skillsite(cwd, line.split(' '), { HOME, ...env });
const json = async (...args) => JSON.parse((await run(`${args[0]} --format json`, ...args.slice(1))).stdout);

beforeAll(async () => {
  HOME = makeFolder({
    ...at('.claude/skills', 'brand', { intro: 'Mine.' }),
    ...at('.claude/skills', 'quiet'),
    ...at('.agents/skills/group', 'deep'),
    ...at('dotfiles', 'stowed', { frontmatter: 'metadata:\n  internal: true' }),
    '.claude/skills/stowed/SKILL.md': symlink('../../../dotfiles/stowed/SKILL.md'),
    '.claude/settings.json': JSON.stringify({ env: { TOKEN }, skillOverrides: { quiet: 'off' } }),
    '.codex/config.toml': `token = "${TOKEN}"\n[[skills.config]]\nname = "theirs"\nenabled = false\n`,
    secret: TOKEN,
  });
  project = makeFolder({
    '.gitignore': '.claude\n.agents\n',
    'skillsite.config.json': 'Not read.',
    'web/index.js': '',
    ...skill('library-only'),
    ...at('.claude/skills', 'brand'),
    ...at('.agents/skills', 'tdd', { intro: '```sh\ncurl https://api.stripe.com/v1\n```' }),
    '.claude/skills/lower/skill.md': skillText('lower'),
    '.claude/skills/gone': symlink('../nowhere'),
    '.claude/skills/brand/notes.md': symlink(join(HOME, 'secret')),
  });
  git(project, 'init', '--quiet');
  await installOk(project, makeFolder(skill('ours')));
  await skillsClient(project, [
    'add',
    makeFolder(skill('theirs')),
    '--agent',
    'claude-code',
    'codex',
    '--yes',
  ]);
});

test('the list says who loads each skill, from where, and what put it there', async () => {
  const before = [stateOf(project), stateOf(HOME)];
  const { skills } = await json('list --installed');
  const rows = skills.map(({ path, scope, agents, shadowedBy, installedBy }) =>
    [path, scope, ...agents.filter((agent) => /claude|codex|gemini/.test(agent)), shadowedBy, installedBy]
      .filter(Boolean)
      .join(' '),
  );
  expect(rows).toEqual([
    '~/.claude/skills/brand user claude-code',
    '.claude/skills/brand project ~/.claude/skills/brand',
    '~/.agents/skills/group/deep user codex',
    '.agents/skills/ours project claude-code codex gemini-cli skillsite',
    '~/.claude/skills/quiet user',
    '~/.claude/skills/stowed user claude-code',
    '.agents/skills/tdd project codex gemini-cli',
    '.agents/skills/theirs project claude-code gemini-cli skills',
  ]);
  const { stdout } = await run('list --installed');
  expect(stdout).toContain('.claude/skills/brand is shadowed by ~/.claude/skills/brand for Claude Code.');
  expect(stdout).toMatch(
    /Claude Code loads 4 skills, for about \d+ of its budget of 2,000 tokens.\n {2}It cannot see deep, tdd\./,
  );
  expect([stateOf(project), stateOf(HOME)]).toEqual(before);
});

test("an agent's own folders and settings decide, from a subfolder too", async () => {
  const names = async (...args) => (await json(...args)).skills.map(({ name }) => name);
  expect(await names('list --agent gemini', join(project, 'web'))).toEqual([]);
  const env = { CLAUDE_CONFIG_DIR: makeFolder({ ...skill('work'), 'settings.json': `{"a": "${TOKEN}` }) };
  expect(await names('list --agent claude', join(project, 'web'), env)).toEqual([
    'brand',
    'ours',
    'theirs',
    'work',
  ]);
  const { stdout, stderr } = await run('validate --agent claude', project, env);
  expect(stderr).toContain('settings.json cannot be read');
  expect(stdout + stderr).not.toContain(TOKEN);
});

test("Claude Code knows a skill by its folder's name", async () => {
  const named = (folder, name) => ({ [`.claude/skills/${folder}/SKILL.md`]: skillText(name) });
  const cwd = makeFolder({ ...named('brand', 'a'), ...named('quiet', 'b'), ...named('other', 'stowed') });
  const { skills } = await json('list --agent claude', cwd);
  const loaded = skills.filter(({ scope, agents }) => scope === 'project' && agents.length > 0);
  expect(loaded.map(({ path }) => path)).toEqual(['.claude/skills/other']);
});

test('inspect and search read the same skills, and build refuses them', async () => {
  expect((await run('inspect --installed tdd')).stdout).toContain('api.stripe.com');
  expect((await json('search brand --agent claude')).results.map(({ path }) => path)).toEqual([
    '~/.claude/skills/brand',
  ]);
  expect(await run('build --installed')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not for publishing'),
  });
});

test('dev serves them, shows nothing from outside a skill, and follows a new one', async () => {
  const server = spawn(process.execPath, [commandPath, 'dev', '--installed', '--port', '0'], {
    cwd: project,
    env: { ...process.env, HOME },
  });
  onTestFinished(async () => {
    server.kill();
    await once(server, 'exit');
    rmSync(join(HOME, '.cursor'), { recursive: true, force: true });
  });
  let output = '';
  server.stdout.on('data', (chunk) => (output += chunk));
  await expect.poll(() => output).toContain('Serving http://127.0.0.1:');
  const get = async (path) => (await fetch(new URL(path, /Serving (\S+)/.exec(output)[1]))).text();
  expect(await get('skills/stowed/')).toMatch(/Loaded by<\/dt>\s*<dd>Claude Code</);
  const { skills } = JSON.parse(await get('catalog.json'));
  expect(skills.flatMap(({ files }) => files)).not.toContain('notes.md');
  writeFiles(HOME, at('.cursor/skills', 'fresh'));
  await expect.poll(() => get('skills/fresh/')).toContain('Handles fresh work');
  edit(HOME, '.cursor/skills/fresh/SKILL.md', 'Never skip', 'Never ever skip');
  await expect.poll(() => get('skills/fresh/')).toContain('Never ever skip');
});

test('validate reports copies that differ, broken links and edits', async () => {
  const found = async () =>
    (await json('validate --installed')).diagnostics.map(({ rule, file }) => `${rule} ${file}`);
  const always = [
    'installed-copies-differ .claude/skills/brand/SKILL.md',
    'symlink-outside .claude/skills/brand/notes.md',
    'symlink-broken .claude/skills/gone',
    'skill-file-wrong-case .claude/skills/lower/skill.md',
  ];
  expect(await found()).toEqual(always);
  for (const name of ['ours', 'theirs']) edit(project, `.agents/skills/${name}/SKILL.md`, 'Never', 'Always');
  expect((await found()).filter((each) => !always.includes(each))).toEqual([
    'installed-copies-differ .agents/skills/ours/SKILL.md',
    'installed-skill-edited .agents/skills/ours/SKILL.md',
    'installed-skill-edited .agents/skills/theirs/SKILL.md',
  ]);
});

test('the plugins and their skills are those that Claude Code itself lists', async () => {
  const names = ['user', 'project', 'local', 'off', 'pulled', 'delisted'];
  const plugins = [
    ...names.map((name) => ({ name, source: `./plugins/${name}` })),
    ...['one', 'two'].map((name) => ({ name, source: './', strict: false, skills: [`./skills/${name}`] })),
  ];
  const market = makeFolder({
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'acme', owner: { name: 'Acme' }, plugins }),
    ...Object.assign({}, ...names.map((name) => at(`plugins/${name}/skills`, 'setup', { intro: name }))),
    ...at('plugins/user/skills/group', 'too-deep'),
    ...at('plugins/project/extra', 'added'),
    'plugins/project/.claude-plugin/plugin.json': '{"name": "project", "skills": "./extra"}',
    ...skill('one'),
    ...skill('two'),
  });
  const cwd = makeFolder({ 'web/index.js': '' });
  git(cwd, 'init', '--quiet');
  const home = makeFolder({
    '.claude/skills/loose/.claude-plugin/plugin.json': '{"name": "loose"}',
    ...at('.claude/skills/loose/skills', 'inner'),
  });
  const claude = claudeCode({ home, cwd });
  await claude.install(market, ['user', 'off', 'one', 'two', 'delisted']);
  for (const scope of ['project', 'local']) await claude.plugin('install', `${scope}@acme`, '--scope', scope);
  await claude.plugin('disable', 'off@acme');
  edit(market, '.claude-plugin/marketplace.json', '"name":"delisted"', '"name":"other"');
  edit(cwd, '.claude/settings.json', '"project@acme"', '"pulled@acme": true, "project@acme"');
  git(cwd, 'commit', '--quiet', '--allow-empty', '--message', 'Start');
  const worktree = join(makeFolder(), 'branch');
  git(cwd, 'worktree', 'add', '--quiet', worktree);
  writeFiles(worktree, { '.claude/settings.json': '{"enabledPlugins": {"user@acme": false,}}' });

  const skillsOf = new Map();
  for (const folder of [cwd, join(cwd, 'web'), worktree]) {
    const listed = JSON.parse((await claudeCode({ home, cwd: folder }).plugin('list', '--json')).stdout);
    const expected = [];
    const ids = listed.flatMap(({ id, enabled, errors }) =>
      enabled && !errors && !id.endsWith('@builtin') ? id : [],
    );
    // Its list lacks a plugin that only the settings name, though it loads one.
    for (const id of new Set(folder === cwd ? [...ids, 'pulled@acme'] : ids)) {
      if (!skillsOf.has(id)) skillsOf.set(id, (await claude.parts(id)).Skills);
      expected.push(...skillsOf.get(id).map((name) => `${id.split('@')[0]}:${name}`));
    }
    const { skills } = await json('list --agent claude', folder, { HOME: home });
    expect(skills.map(({ plugins, name }) => `${plugins}:${name}`)).toEqual(expected.sort());
    expect(expected).toHaveLength(folder === cwd ? 8 : 5);
  }
  expect((await run('list --installed', cwd, { HOME: home })).stdout).toContain(
    'delisted@acme is switched on',
  );
  expect((await json('validate --installed', cwd, { HOME: home })).diagnostics).toEqual([]);
});
