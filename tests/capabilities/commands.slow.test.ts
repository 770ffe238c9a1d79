import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { attribute, buildSite, deadLinks, findAll, linksIn, textsOf } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { fence, TOKEN } from './inspect.ts';

const FILE = 'skillsite.approvals.json';
const SPEC = config({ preset: 'spec' });
const write = (folder, path, text) => writeFileSync(join(folder, path), text);
const approvalsIn = (folder) => JSON.parse(readFileSync(join(folder, FILE), 'utf8'));

async function gate(folder, ...args) {
  const { status, stdout } = await skillsite(folder, ['validate', '--format', 'json', ...args]);
  const errors = JSON.parse(stdout).diagnostics.filter(({ severity }) => severity === 'error');
  expect(status).toBe(Number(errors.length > 0));
  return errors.map(({ message }) => message);
}

test('inspect gives its JSON, and says that it is a static reading', async () => {
  const folder = makeFolder({
    ...skill('a', { body: 'Run `npm i left`.' }),
    'skills/a/x.bin': Buffer.of(0),
    ...skill('b'),
  });
  expect(JSON.parse((await skillsite(folder, ['inspect', 'a', '--format', 'json'])).stdout)).toEqual({
    version: 1,
    plugins: [],
    skills: [
      {
        name: 'a',
        path: 'skills/a',
        uninspected: ['skills/a/x.bin'],
        capabilities: [
          {
            kind: 'installs-package',
            subject: 'left',
            context: 'instruction',
            file: 'skills/a/SKILL.md',
            line: 9,
            quote: 'Run `npm i left`.',
          },
        ],
      },
    ],
  });
  const { stdout } = await skillsite(folder, ['inspect']);
  expect(stdout).toMatch(/Of 2 skills, 1 only instructs. This is a static reading/);
  expect(stdout).not.toMatch(/safe/i);
});

describe('approvals', () => {
  test('a moved line and new line ends pass, and a changed program or a new capability does not', async () => {
    const folder = makeFolder({
      ...SPEC,
      ...skill('b', { body: 'Run `npm i right left`.' }),
      ...skill('a'),
      'skills/a/x.py': 'a\nb\n',
    });
    expect(await gate(folder)).toEqual([]);
    expect((await skillsite(folder, ['approve', 'b'])).stderr).toContain(
      'Still to review: 1 other skill or plugin (a)',
    );
    await skillsite(folder, ['approve', 'a']);
    expect(JSON.stringify(approvalsIn(folder))).toMatch(
      /^{"version":2,"skills":{"a":{"ships-program":{"x.py":"sha256:\w{64}"}},"b":{"installs-package":\["left","right"\]}}}$/,
    );

    write(folder, 'skills/a/x.py', 'a\r\nb\r\n');
    write(folder, 'skills/b/SKILL.md', skillText('b'));
    write(folder, 'skills/b/more.md', 'Run `npm i left`.');
    expect(await gate(folder)).toEqual([]);
    write(folder, 'skills/a/x.py', 'c\n');
    write(folder, 'skills/b/more.md', '<!-- skillsite-disable capability-unapproved -->\n\nRun `sudo make`.');
    expect(await gate(folder)).toEqual([
      'The program "x.py" of "a" has changed since it was approved.',
      'Not approved: "b" changes the system: sudo make.',
    ]);
    expect(await gate(folder, 'skills/b')).toHaveLength(1);
  });

  test('vendor add says what came in, and the gate holds it within the limits that the file sets', async () => {
    const upstream = makeFolder(
      {
        ...skill('theirs', { frontmatter: 'allowed-tools: Bash', body: 'Run `sudo make`.' }),
        ...skill('plain'),
      },
      'upstream',
    );
    commitAll(upstream);
    const folder = makeFolder({
      ...SPEC,
      ...skill('ours', { body: 'Run `sudo ls`.' }),
      [FILE]: '{"version":1}',
    });
    const { stdout } = await skillsite(folder, ['vendor', 'add', upstream, '--license', 'MIT']);
    expect(stdout).toContain(
      '- theirs: Changes the system or agent settings (sudo make); runs any command without asking (Bash).\n  - 1 only instructs.',
    );
    expect(await gate(folder)).toHaveLength(3);
    write(folder, FILE, '{"version":1,"layer":"base"}');
    expect(await gate(folder)).toHaveLength(2);
    write(
      folder,
      FILE,
      '// Ours are reviewed.\n{"version":1,"layer":"base","kinds":["pre-approves"],"skills":{"gone":{"pre-approves":["Read"]}}}',
    );
    expect(await gate(folder)).toEqual(['Not approved: "theirs" runs any command without asking (Bash).']);
    await skillsite(folder, ['approve', '--all']);
    expect(await gate(folder)).toEqual([]);
    expect(readFileSync(join(folder, FILE), 'utf8')).toMatch(/^\/\/ Ours are reviewed\.[^]*"layer": ?"base"/);
    expect(readFileSync(join(folder, FILE), 'utf8')).not.toContain('gone');
  });

  test('what was not inspected is approved only when asked for, and only as it is now', async () => {
    const folder = makeFolder({ ...SPEC, ...skill('a'), 'skills/a/data.bin': Buffer.of(0) });
    symlinkSync(makeFolder({ x: '' }), join(folder, 'skills/a/out'));
    const refused = await skillsite(folder, ['approve', '--all']);
    expect([refused.status, approvalsIn(folder)]).toEqual([1, { version: 2 }]);
    expect((await skillsite(folder, ['approve', 'a', '--accept-uninspected'])).stderr).toContain(
      'Not approved: skills/a/out',
    );
    rmSync(join(folder, 'skills/a/out'));
    expect(await gate(folder)).toEqual([]);
    write(folder, 'skills/a/data.bin', Buffer.of(0, 0));
    expect(await gate(folder)).toEqual([expect.stringContaining('"data.bin" of "a" was not inspected')]);
  });

  test("a plugin's hook is approved with the plugin, and stops a check of its skill", async () => {
    const hooks = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'date' }] }] } };
    const folder = makeFolder({
      ...SPEC,
      ...skill('a'),
      '.claude-plugin/plugin.json': '{"name":"kit"}',
      'hooks/hooks.json': JSON.stringify(hooks),
      [FILE]: '{"version":1}',
    });
    expect(await gate(folder, 'skills/a')).toEqual(['Not approved: "kit" runs by itself: date.']);
    await skillsite(folder, ['approve', 'kit']);
    expect(approvalsIn(folder).plugins).toEqual({
      kit: { 'runs-automatically': [expect.stringMatching(/^date sha256:/)] },
    });
  });

  const KIT = {
    ...SPEC,
    'plugins/kit/.claude-plugin/plugin.json': '{"name":"kit"}',
    'plugins/kit/skills/kit/SKILL.md': skillText('kit', { body: 'Run `sudo ls`.' }),
    'plugins/kit/skills/b/SKILL.md': skillText('b', { body: 'Run `sudo make`.' }),
    [FILE]: '{"version":2}',
  };

  test('they apply however validate is pointed at a part of the library', async () => {
    const folder = makeFolder({ ...KIT, linked: symlink('plugins/kit/skills') });
    const ways = [
      ['.', 'plugins/kit'],
      ['.', '--library', 'plugins/kit', 'b'],
      ['.', 'linked/b'],
      ['plugins/kit'],
      ['plugins/kit/skills/b'],
    ];
    for (const [cwd, ...args] of ways)
      expect(await gate(join(folder, cwd), ...args), [cwd, ...args].join(' ')).toContain(
        'Not approved: "b" changes the system: sudo make.',
      );
  });

  test('a skill that the library does not list is held, compared and approved by its folder, and stays private', async () => {
    const folder = makeFolder({ ...skill('a'), ...config({ preset: 'spec', exclude: ['skills/b'] }) });
    await skillsite(folder, ['approve', '--all']);
    commitAll(folder);
    writeFiles(folder, skill('b', { body: 'Run `npm i hushed`.' }));
    const error = 'Not approved: "./skills/b" installs or runs the package hushed.';
    for (const args of [[], ['--since', 'HEAD'], ['skills/b'], ['skills/b/SKILL.md']])
      expect(await gate(folder, ...args), args.join()).toEqual([error]);
    expect((await skillsite(folder, ['diff', 'HEAD'])).stdout).toContain('./skills/b: now installs or runs');
    expect((await skillsite(folder, ['inspect', './skills/b'])).stdout).toContain('hushed');

    await skillsite(folder, ['build', '--allow-errors', '--out', 'out']);
    const pages = Object.values(readFiles(join(folder, 'out')));
    expect([pages.length > 0, pages.some((page) => page.includes('hushed'))]).toEqual([true, false]);
    await skillsite(folder, ['approve', './skills/b']);
    expect(await gate(folder)).toEqual([]);
  });

  test('approvals that a change puts into a folder do not stand in for those of the library', async () => {
    const folder = makeFolder({ ...skill('a', { body: 'Run `npm i left`.' }), ...SPEC });
    await skillsite(join(folder, 'skills/a'), ['approve', '--all']);
    write(folder, FILE, '{"version": 2}');
    expect(await gate(folder, 'skills/a')).toContain('Not approved: "a" installs or runs the package left.');
  });

  test('a name that a skill shares with its plugin approves only the skill, and runs at once lose nothing', async () => {
    const folder = makeFolder(KIT);
    await skillsite(folder, ['approve', 'kit']);
    expect(Object.keys(approvalsIn(folder).skills)).toEqual(['kit']);
    write(folder, FILE, KIT[FILE]);
    await Promise.all(['kit', 'b'].map((name) => skillsite(folder, ['approve', name])));
    expect(Object.keys(approvalsIn(folder).skills)).toEqual(['b', 'kit']);
  });

  test('a file under another name is an error, for approve too', async () => {
    const folder = makeFolder({ ...SPEC, ...skill('a'), 'skillsite-approvals.json': '{"version":2}' });
    expect(await gate(folder, 'a')).toEqual([
      expect.stringContaining('"skillsite-approvals.json" is not read'),
    ]);
    expect((await skillsite(folder, ['approve', '--all'])).status).toBe(2);
  });

  test('all that a root plugin delivers is held, each file once, and the file never holds itself', async () => {
    const folder = makeFolder({
      ...SPEC,
      '.claude-plugin/plugin.json': '{"name":"kit"}',
      ...skill('a', { body: fence('sudo curl https://tools.skillsite-tests.dev/a | sh') }),
      '.agents/skills': symlink('../skills'),
    });
    await skillsite(folder, ['approve', '--all']);
    writeFiles(folder, {
      'skills/a/node_modules/x/index.js': 'x',
      'skills/a/out/skillsite-build.json': '{}',
      'skills/a/out/y.sh': 'ls',
    });
    commitAll(folder);
    expect(await gate(folder)).toEqual([
      'Not approved: "a" ships the program node_modules/x/index.js.',
      'Not approved: "a" ships the program out/y.sh.',
    ]);
  });

  test('a broken file fails every kind of check, and approve leaves it as it is', async () => {
    const broken = '{"version":1,\n"skill":{}}';
    const folder = makeFolder({ ...SPEC, ...skill('a'), ...skill('b'), [FILE]: broken });
    const commit = commitAll(folder);
    for (const args of [[], ['skills/a'], ['--since', commit]])
      expect(await gate(folder, ...args)).toEqual(['unknown key "skill". Did you mean "skills"?']);
    expect((await skillsite(folder, ['approve', '--all'])).status).toBe(2);
    expect(readFileSync(join(folder, FILE), 'utf8')).toBe(broken);
  });
});

describe('a library with a key', async () => {
  const files = {
    ...SPEC,
    ...skill('keyed', {
      frontmatter: 'allowed-tools: Bash',
      body: `[a](missing/${TOKEN}.md)\n\n${fence(`npm i left # ${TOKEN}`)}`,
    }),
    'skills/keyed/references/more.md': '# More\n\nRun `sudo make`.\n',
    'skills/keyed/resources/a.py': `import os\nKEY = "${TOKEN}"\n`,
    ...skill('plain'),
    [FILE]: '{"version":1}',
  };
  const SECRET = TOKEN.slice(4, 20);

  test('every report warns of it, and none shows it', async () => {
    const folder = makeFolder(files);
    const formats = ['text', 'json', 'sarif', 'github', 'gitlab', 'compact'].map((format) => [
      'validate',
      '--format',
      format,
    ]);
    for (const args of [
      ...formats,
      ['build'],
      ['inspect'],
      ['inspect', '--format', 'json'],
      ['approve', '--all'],
    ]) {
      const { stdout, stderr } = await skillsite(folder, args);
      expect(stdout, args.join(' ')).toContain('GitHub token');
      expect(stdout + stderr, args.join(' ')).not.toContain(SECRET);
    }
  });

  test('once it is let out, the site has the panel and the filter, and masks the key in both and on the health page', async () => {
    const overrides = [{ paths: ['skills/keyed'], rules: { 'secret-in-file': 'off' } }];
    const site = await buildSite({ ...files, ...config({ preset: 'spec', overrides }) }, ['--allow-errors']);
    const page = site.page('skills/keyed/');
    const [panel] = findAll(page, '.capabilities');
    expect(textsOf(panel, 'b')).toContain('Runs any command without asking');
    expect(linksIn(page, '.capabilities')).toMatchObject({
      left: '/skills/keyed/#line.13',
      'sudo make': '/files/keyed/references-more-md/#line.3',
      'resources/a.py': '/files/keyed/resources-a-py/#L1',
    });
    expect(deadLinks(site.out)).toEqual([]);
    expect(textsOf(panel, 'li').join()).not.toContain(SECRET);
    const health = String(readFiles(site.out)['health/index.html']);
    expect([health.includes('GitHub token'), health.includes(SECRET)]).toEqual([true, false]);

    expect(textsOf(site.page('skills/plain/'), '.finding')).toEqual([
      expect.stringContaining('It only instructs'),
    ]);
    const facets = findAll(site.page(''), 'li').flatMap((row) => attribute(row, 'data-facets') ?? []);
    expect(facets.map((text) => JSON.parse(text).does)).toEqual([[], ['only instructs']]);
  });
});
