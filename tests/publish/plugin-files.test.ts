import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { warningWords } from '../../src/publish/warning-messages.ts';
import { installWarnings } from '../../src/publish/warnings.ts';
import { load } from '../library/load.ts';
import { commitAll } from '../support/command.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';

const json = JSON.stringify;
const ROOT = '${CLAUDE_PLUGIN_ROOT}';
const pathsOf = (library) => publishedLibrary(library).plugins[0].files.map(({ path }) => path);
const warningsOf = (library) =>
  installWarnings(publishedLibrary(library)).map((each) => warningWords(each).message);

const USED = {
  '.claude-plugin/plugin.json': json({ name: 'kit', agents: ['./team/helper.md'], logo: './art/logo.svg' }),
  '.mcp.json': json({ mcpServers: { a: { command: 'node', args: [`${ROOT}/server.js`] } } }),
  'hooks/hooks.json': json({
    hooks: { Stop: [{ hooks: [{ type: 'command', command: `sh "${ROOT}/tools/stop.sh"` }] }] },
  }),
  'README.md': '![shot](docs/shot.png) [plans](planning/roadmap.md)',
  LICENSE: 'MIT',
  'art/logo.svg': '',
  'commands/go.md': `Read ${ROOT}/templates/<kind>.md, then src/billing.py.`,
  'core/rules.py': 'from pathlib import Path\nDATA = Path(__file__).parent.parent / "data" / "rules.txt"',
  'data/rules.txt': '',
  'docs/shot.png': '',
  'lib/log.js': '',
  'package.json': '{ "main": "./src/billing.py" }',
  'server.js': "import './lib/log';",
  'shared/style.md': '',
  'team/helper.md': '',
  'templates/bug.md': '',
  'tools/check.py': 'from core.rules import DATA',
  'tools/release.sh': 'cat ../planning/roadmap.md',
  'tools/stop.sh': 'python3 "$(dirname "$0")/check.py" "$CLAUDE_PROJECT_DIR/src"',
};
const UNUSED = {
  'docs/design.md': '',
  'planning/roadmap.md': '',
  'src/billing.py': '',
  'shared/other.md': '',
};
const files = { ...USED, ...UNUSED, ...skill('a', { intro: 'See [the style](../../shared/style.md).' }) };

test('a plugin at the top publishes its parts and what they use, and the build names the rest', async () => {
  const library = await load(files);
  expect(pathsOf(library)).toEqual(Object.keys(USED).sort());
  expect(warningsOf(library)).toEqual([
    expect.stringMatching(/: docs\/design.md, planning\/, shared\/other.md, src\/\.$/),
  ]);
  expect(pathsOf(await load(files, { publish: ['planning', '.env'] }))).toContain('planning/roadmap.md');
});

test('a plugin in its own folder publishes what git tracks, or with no git, what it uses', async () => {
  const inKit = (all) => Object.fromEntries(Object.entries(all).map(([path, text]) => [`kit/${path}`, text]));
  const folder = makeFolder(inKit(files));
  expect(pathsOf(await loadLibrary(folder))).toEqual(Object.keys(USED).sort());

  commitAll(folder);
  writeFiles(folder, inKit({ 'commands/draft.md': '', 'dist/a.js': '', 'skills/a/new.md': '' }));
  const library = await loadLibrary(folder);
  expect(pathsOf(library)).toEqual(Object.keys({ ...USED, ...UNUSED }).sort());
  expect(publishedLibrary(library).skills[0].files).toHaveLength(2);
  expect(warningsOf(library)).toEqual([
    expect.stringMatching(/not track.*kit\/commands\/draft.md, kit\/dist\/a.js/),
  ]);
  expect(pathsOf(await loadLibrary(writeFiles(folder, config({ publish: ['kit/dist'] }))))).toContain(
    'dist/a.js',
  );
});

const serverIn = async (files) => {
  const library = publishedLibrary(
    await load({ '.claude-plugin/plugin.json': json({ name: 'kit' }), ...files }),
  );
  return JSON.parse(Buffer.from(await library.read('.mcp.json'))).a;
};

test.each([
  [
    { headers: { Authorization: 'Bearer abc', Accept: 'text/plain' } },
    { headers: { Authorization: '${AUTHORIZATION}', Accept: 'text/plain' } },
  ],
  [
    { url: 'https://me:abc@example.com/?api_key=abc&page=1' },
    { url: 'https://example.com/?api_key=${API_KEY}&page=1' },
  ],
  [
    { args: ['--token', 'abc', '--api-key=abc', '-H', 'X-Team: abc'] },
    { args: ['--token', '${TOKEN}', '--api-key=${API_KEY}', '-H', 'X-Team: ${X_TEAM}'] },
  ],
  [{ env: { DB_PASSWORD: 'abc', MODE: 'fast' } }, { env: { DB_PASSWORD: '${DB_PASSWORD}', MODE: 'fast' } }],
  [
    {
      headers: { Authorization: 'Bearer ${A}', B: '${B:-}' },
      env: { USE_AUTH: 'true', SSH_KEY: '~/.ssh/a' },
      url: 'ssh://git@example.com',
    },
  ],
])('the server %j is published without its credentials', async (server, published = server) => {
  const settings = { '.mcp.json': json({ a: server }) };
  expect(await serverIn({ ...settings, ...skill('a') })).toEqual(published);
  expect(await serverIn({ ...settings, 'SKILL.md': skillText('a') })).toEqual(published);
});

test("a project's own code is no part of its plugin, whatever its folders are called, in a submodule too", async () => {
  const project = {
    '.claude-plugin/plugin.json': json({ name: 'kit' }),
    '.mcp.json': json({ a: { command: 'uv', args: ['run', '--directory', ROOT, 'python', '-m', 'server'] } }),
    'package.json': '{}',
    'server/__main__.py': '',
  };
  const rest = {
    ...skill('a'),
    'skills/a/run.js': "const top = join(__dirname, '../..');\nread(join(top, 'package.json'));",
    'hooks/use-user.ts': "import '../src/db.ts';",
    'agents/model.py': '',
    'src/db.ts': '',
    'themes/dark/page.html': '',
  };
  expect(pathsOf(await load({ ...project, ...rest }))).toEqual(Object.keys(project));

  const library = makeFolder({ 'README.md': '' });
  commitAll(library);
  commitAll(writeFiles(join(library, 'plugins/kit'), { ...project, ...rest }));
  expect(pathsOf(await loadLibrary(library))).toEqual(Object.keys(project));
});

test('a command that moves to the plugin names its files from there', async () => {
  const used = {
    '.claude-plugin/plugin.json': json({ name: 'kit' }),
    '.mcp.json': json({ a: { command: 'sh', args: ['-c', `cd "${ROOT}" && node server/main.js`] } }),
    'bin/go': 'cd "$(dirname "$0")/.."\n. lib/common.sh',
    'lib/common.sh': '',
    'server/main.js': '',
    'tools/sum.py': '',
  };
  const body = `Run \`cd ${ROOT} && python tools/sum.py\`.\n\nThen edit \`plans/next.md\`.`;
  expect(pathsOf(await load({ ...used, ...skill('a', { body }), 'plans/next.md': '' }))).toEqual(
    Object.keys(used),
  );
});
