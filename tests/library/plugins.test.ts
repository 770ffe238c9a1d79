import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collectionsOf } from '../../src/library/collections.ts';
import { neededOutside } from '../../src/library/outside-files.ts';
import { agentsAndCommandsOf } from '../../src/library/plugins/described-parts.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { pickSkill } from '../../src/model/skill-lookup.ts';
import { findingsIn } from '../../src/validate/validate.ts';
import { skill, skillText } from '../support/skills.ts';
import { load, namesIn } from './load.ts';

const MARKETPLACE = '.claude-plugin/marketplace.json';
const json = (value) => JSON.stringify(value, null, 2);
const market = (...plugins) => ({ [MARKETPLACE]: json({ name: 'm', owner: { name: 'o' }, plugins }) });
const plugin = (name, files = {}, manifest = {}) =>
  Object.fromEntries(
    Object.entries({ '.claude-plugin/plugin.json': json({ name, ...manifest }), ...files }).map(
      ([path, text]) => [`plugins/${name}/${path}`, text],
    ),
  );
const twins = { ...plugin('chat', skill('setup', { intro: 'Chat.' })), ...plugin('mail', skill('setup')) };
const membersOf = ({ plugins }) => Object.fromEntries(plugins.map((one) => [one.name, namesIn(one)]));
const faultsIn = (library) =>
  findingsIn(library, { preset: 'spec', targets: ['claude-code'] })
    .filter(({ rule }) => /^plugin-|^name-duplicate/.test(rule))
    .map(({ severity, rule, messageId }) => `${severity} ${rule} ${messageId}`);

describe('reading', () => {
  test('a plugin has its facts, files, hooks and servers', async () => {
    const hooks = { hooks: { Stop: [{ matcher: 'x', hooks: [{ type: 'command', command: 'say done' }] }] } };
    const library = await load({
      ...market({ name: 'a', source: './plugins/a', category: 'ops', tags: ['t'], version: '1.0.0' }),
      ...plugin(
        'a',
        {
          ...skill('one'),
          'hooks/hooks.json': json(hooks),
          '.mcp.json': json({ mcpServers: { db: { command: 'node', args: ['a b.js'] } } }),
          'agents/x.md': '---\nname: worker\ndescription: Use when: asked\n---\n',
          'commands/go.md': '---js\n{ description: "ran" }\n---\n',
          'scripts/run.py': '',
        },
        { version: '2.0.0', keywords: ['k'], license: 'MIT' },
      ),
    });
    const [found] = library.plugins;
    expect(found).toMatchObject({ version: '2.0.0', category: 'ops', keywords: ['t', 'k'], license: 'MIT' });
    expect(found.files.map(({ kind }) => kind).join()).toBe('manifest,server,agent,command,hook,script');
    expect(found.hooks).toMatchObject([{ event: 'Stop', matcher: 'x', command: 'say done', line: 9 }]);
    expect(found.servers).toMatchObject([{ kind: 'mcp', name: 'db', command: 'node "a b.js"', line: 4 }]);
    expect(await agentsAndCommandsOf(found, library)).toMatchObject([
      { name: 'worker', description: 'Use when: asked' },
      { name: 'go', description: undefined },
    ]);
  });

  test('plugins at the top have only the skills that they list, wherever those lie', async () => {
    const library = await load({
      ...skill('one'),
      ...skill('two'),
      'extra/far/SKILL.md': skillText('far'),
      ...market(
        { name: 'a', source: './', skills: ['./skills/one', './extra'] },
        { name: 'b', source: './', skills: './skills/one' },
      ),
    });
    expect(membersOf(library)).toEqual({ a: ['far', 'one'], b: ['one'] });
    expect(library.skills.map(({ plugins }) => plugins)).toEqual([['a'], ['a', 'b'], []]);
  });

  test.each([
    ['.github/plugin/marketplace.json', 'plugins/a'],
    ['.agents/plugins/marketplace.json', { source: 'local', path: './plugins/a' }],
    ['.cursor-plugin/marketplace.json', './plugins/a'],
  ])('%s is a marketplace', async (file, source) => {
    const library = await load({
      [file]: json({ name: 'm', plugins: [{ name: 'a', source }] }),
      'plugins/a/skills/one/SKILL.md': skillText('one'),
    });
    expect([membersOf(library), faultsIn(library)]).toEqual([{ a: ['one'] }, []]);
  });

  test('an assembled plugin has the skills and agents that it names at the top', async () => {
    const extensions = { 'com.example': { skills: ['./skills/one/'], agents: ['./agents/x.md'] } };
    const library = await load({
      ...skill('one'),
      'agents/x.agent.md': '',
      ...plugin('a', {}, { extensions }),
    });
    expect(membersOf(library)).toEqual({ a: ['one'] });
    expect(library.plugins[0].files[1]).toMatchObject({
      path: 'agents/x.md',
      location: 'agents/x.agent.md',
      kind: 'agent',
    });
  });

  test('a remote plugin is listed without its credentials', async () => {
    const library = await load(
      market({ name: 'r', source: { source: 'url', url: 'https://u:p@example.com/r.git' } }),
    );
    expect(library.plugins).toMatchObject([
      { root: undefined, remote: { address: 'https://example.com/r.git' } },
    ]);
  });

  test('nothing private is published with a plugin', async () => {
    const hidden = { frontmatter: 'metadata:\n  internal: true' };
    const files = {
      ...skill('open'),
      ...skill('secret', hidden),
      'drafts/stray/SKILL.md': skillText('stray', hidden),
      'drafts/stray/notes.md': '',
      'private/key.txt': '',
      '.env': '',
      'README.md': '',
      ...market({ name: 'a', source: './' }, { name: 'b', source: './', skills: ['./skills/secret'] }),
    };
    const library = publishedLibrary(await load(files, { exclude: ['private'] }));
    expect(membersOf(library)).toEqual({ a: ['open'] });
    expect(library.plugins[0].files.map(({ path }) => path)).toEqual(['README.md']);
    expect(JSON.stringify({ ...library.plugins[0], skills: [] })).not.toContain('secret');
  });

  test('any JSON, whole or cut short, is read without throwing', async () => {
    const keys =
      'name source plugins owner skills agents hooks mcpServers command args url path strict version extensions __proto__';
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(
          null,
          1,
          false,
          '',
          './',
          '..',
          '/',
          'a',
          './plugins/mail',
          './skills',
          'github',
          'url',
          '\0',
        ),
        fc.array(tie('value'), { maxLength: 3 }),
        tie('object'),
      ),
      object: fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value'), { maxKeys: 6 }),
    }));
    const entries = fc.array(fc.tuple(value, value), { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(entries, value, value, fc.nat(3000), async (listed, manifest, hooks, length) => {
        const whole = market(...listed.map(([source, rest]) => ({ name: 'a', source, ...Object(rest) })))[
          MARKETPLACE
        ];
        const library = await load({
          ...twins,
          [MARKETPLACE]: whole.slice(0, length),
          'plugins/mail/.claude-plugin/plugin.json': json(manifest),
          'plugins/mail/hooks/hooks.json': json({ hooks }),
          'plugins/mail/.mcp.json': json(hooks),
        });
        expect(namesIn(publishedLibrary(library))).toEqual(['setup', 'setup']);
        expect(faultsIn(library).includes('error plugin-manifest-invalid json')).toBe(length < whole.length);
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 100) },
    );
  });
});

describe('names', () => {
  test('one name in two plugins is no fault, and the plugin picks the skill', async () => {
    const library = await load(twins, { collections: { c: { include: ['mail:*'] } } });
    const pick = (typed) => pickSkill(library.skills, typed).path;
    expect(faultsIn(library)).toEqual([]);
    expect(library.skills.map(({ slug }) => slug)).toEqual(['chat--setup', 'mail--setup']);
    expect(['mail:setup', '/mail:setup', 'mail--setup'].map(pick)).toEqual(
      Array(3).fill('plugins/mail/skills/setup'),
    );
    expect(collectionsOf(library)[0].skills.map(({ plugins }) => plugins)).toEqual([['mail']]);
    for (const typed of ['setup', 'nope:setup']) {
      expect(() => pick(typed)).toThrow(
        expect.objectContaining({ hint: expect.stringContaining('chat:setup, mail:setup') }),
      );
    }
  });

  test('one name twice in a plugin is still an error', async () => {
    const library = await load(
      plugin('a', { ...skill('one'), 'skills/two/SKILL.md': skillText('one', { intro: 'x' }) }),
    );
    expect(faultsIn(library)).toEqual(['error name-duplicate duplicate']);
  });

  test('an identical copy is one skill of both plugins', async () => {
    const library = await load({ ...plugin('a', skill('one')), ...plugin('b', skill('one')) });
    expect(library.skills.map(({ plugins }) => plugins)).toEqual([['a', 'b']]);
    expect(library.plugins[1].skillFolders).toEqual({ 'plugins/a/skills/one': 'plugins/b/skills/one' });
  });

  test('a mention means the skill of the same plugin, unless it names another', async () => {
    const library = await load({
      ...twins,
      ...plugin('mail', {
        ...skill('a', { intro: 'Run `setup`.' }),
        ...skill('b', { intro: 'Run `chat:setup`.' }),
      }),
    });
    expect(library.skills.slice(0, 2).map(({ relations }) => relations[0].skill.plugins)).toEqual([
      ['mail'],
      ['chat'],
    ]);
  });
});

test('a skill needs what it reaches outside its folder', async () => {
  const intro = 'See `docs/a.md`, start a:worker, then\n\n```sh\n"${CLAUDE_PLUGIN_ROOT}"/scripts/run.sh\n```';
  const others = { 'docs/a.md': '', 'agents/worker.md': '', 'agents/idle.md': '', 'scripts/run.sh': '' };
  const library = await load(plugin('a', { ...skill('one', { intro }), ...skill('two'), ...others }));
  const [one, two] = library.skills.map((each) => neededOutside(each, library));
  expect(one.locations).toEqual(
    ['agents/worker.md', 'docs/a.md', 'scripts/run.sh'].map((path) => `plugins/a/${path}`),
  );
  expect([one.plugin.name, two.locations]).toEqual(['a', []]);
});

const entry = { name: 'a', source: './plugins/a' };
const gone = {
  hooks: { Stop: [{ hooks: [{ type: 'command', command: '${CLAUDE_PLUGIN_ROOT}/gone.sh' }] }] },
};
test.each([
  [{ [MARKETPLACE]: `\uFEFF${market(entry)[MARKETPLACE].replaceAll('\n', '\r\n')}` }, []],
  [
    { [MARKETPLACE]: market(entry)[MARKETPLACE].replace(/\n}$/, ',}') },
    ['error plugin-manifest-invalid json'],
  ],
  [market({ ...entry, source: './gone' }), ['error plugin-path-invalid missing']],
  [market({ ...entry, source: '../a' }), ['error plugin-path-invalid outside']],
  [market({ ...entry, source: 'plugins/a' }), ['error plugin-path-invalid no-dot-slash']],
  [market({ ...entry, author: 'me' }), ['error plugin-manifest-invalid type']],
  [
    {
      ...market({ ...entry, strict: false, skills: './skills' }),
      ...plugin('a', {}, { skills: './skills' }),
    },
    ['error plugin-manifest-invalid conflict'],
  ],
  [
    { [MARKETPLACE]: market(entry)[MARKETPLACE].replace('"m"', '"agent-skills"') },
    ['error plugin-name-invalid marketplace'],
  ],
  [{ '.cursor-plugin/marketplace.json': '{' }, ['warning plugin-manifest-invalid json']],
  [plugin('a', { 'hooks/hooks.json': '{"Stop":[]}' }), ['error plugin-manifest-invalid missing']],
  [plugin('a', { 'hooks/hooks.json': '{"modules":[]}' }), []],
  [plugin('a', { 'hooks/hooks.json': json(gone) }), ['warning plugin-file-missing missing']],
])('checking %j finds %j', async (files, faults) => {
  expect(faultsIn(await load({ ...plugin('a', skill('one')), ...files }))).toEqual(faults);
});

test("a Copilot plugin's language servers are read from its default files", async () => {
  const servers = (command) => json({ lspServers: { [command]: { command } } });
  const { plugins } = await load({
    ...skill('one'),
    '.github/plugin/plugin.json': json({ name: 'a' }),
    'lsp.json': servers('first'),
    '.github/lsp.json': servers('second'),
  });
  expect(plugins[0].servers.map(({ command }) => command)).toEqual(['first', 'second']);
});

test.each(['healthcare', 'first-party-plugins'])('the marketplace name %s is reserved', async (name) => {
  const library = await load({
    ...skill('one'),
    [MARKETPLACE]: json({ name, owner: { name: 'o' }, plugins: [] }),
  });
  expect(faultsIn(library)).toEqual([expect.stringContaining('plugin-name-invalid')]);
});
