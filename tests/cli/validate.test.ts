import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { jobSummary } from '../../src/validate/reporters/job-summary.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { executable, makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';

const mismatched = { 'skills/deploy/SKILL.md': skillText('ship') };
const validate = (folder, ...args) => skillsite(folder, ['validate', ...args]);
const asJson = async (folder, ...args) =>
  JSON.parse((await validate(folder, '--format', 'json', ...args)).stdout);

test('passes a sound library', async () => {
  expect(await validate(makeFolder(skill('deploy')))).toEqual({
    status: 0,
    stdout: '1 skill checked: 0 errors, 0 warnings.\n',
    stderr: '',
  });
});

test('shows the place, the fault, the remedy and the line', async () => {
  const { status, stdout } = await validate(makeFolder(mismatched));
  expect(status).toBe(1);
  expect(stdout).toBe(`skills/deploy/SKILL.md:2:7 error name-mismatch
  The name is "ship", but the folder is "deploy".
  Change the name to "deploy", or rename the folder.
    2 | name: ship
      |       ^^^^

1 skill checked: 1 error, 0 warnings.
`);
});

test('prints one JSON document', async () => {
  expect(await asJson(makeFolder(mismatched))).toEqual({
    version: 1,
    summary: { skills: 1, errors: 1, warnings: 0 },
    diagnostics: [
      {
        rule: 'name-mismatch',
        severity: 'error',
        message: 'The name is "ship", but the folder is "deploy".',
        hint: 'Change the name to "deploy", or rename the folder.',
        skill: 'ship',
        file: 'skills/deploy/SKILL.md',
        line: 2,
        column: 7,
      },
    ],
  });
});

test('fails on a warning only under --strict', async () => {
  const folder = makeFolder(skill('deploy', { frontmatter: 'allowed-tools: Bash' }));
  expect((await validate(folder)).status).toBe(0);
  expect((await validate(folder, '--strict')).status).toBe(1);
});

test.each([
  [{}, [], 'No skills were found'],
  [skill('a'), ['skills/b'], 'does not exist'],
  [{ ...skill('a'), 'docs/notes.md': '' }, ['--library', '.', 'docs'], 'is not one of the skills'],
  [skill('deploy'), ['deplyo'], 'Did you mean "deploy"?'],
  [skill('a'), ['--target', 'vim'], 'claude-code'],
  [{ ...skill('a'), 'skillsite.config.json': '{"presets":"spec"}' }, [], 'Did you mean "preset"?'],
])('exits 2 when it cannot run: %#', async (files, args, message) => {
  expect(await validate(makeFolder(files), ...args)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('says once that a library does not use the skeleton, with a command that passes', async () => {
  const files = Object.assign({}, ...['a', 'b', 'c'].map((name) => skill(name, { body: 'Do it.' })));
  const parent = dirname(makeFolder(files, 'my skills'));
  const { status, stdout } = await validate(parent, 'my skills');
  expect(status).toBe(1);
  expect(stdout).not.toContain('section-missing');
  expect(stdout).toContain("skillsite validate 'my skills' --preset spec");
  expect((await asJson(parent, 'my skills')).summary.errors).toBe(15);
  expect((await validate(parent, 'my skills', '--preset', 'spec')).status).toBe(0);
});

test('never loads Astro or Pagefind', async () => {
  const folder = makeFolder({
    ...skill('a'),
    'hooks.mjs': `import { writeSync } from 'node:fs';
      export function resolve(name, context, next) { writeSync(2, name + '\\n'); return next(name, context); }`,
    'watch.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
  });
  const { stderr } = await skillsite(folder, ['validate'], {
    NODE_OPTIONS: `--import=${pathToFileURL(join(folder, 'watch.mjs'))}`,
  });
  expect(stderr).toMatch(/^satteri$/m);
  expect(stderr).not.toMatch(/^(@?astro|pagefind|vite)/m);
});

describe('given paths', () => {
  const files = {
    ...mismatched,
    ...skill('a', { intro: '[x](../gone/SKILL.md) [y](../deploy/SKILL.md)' }),
    ...skill('b'),
  };

  test.each([
    [['skills/a'], 1, ['link-broken']],
    [['skills/a/SKILL.md', 'skills/b/'], 2, ['link-broken']],
    [['skills/b'], 1, []],
    [['skills'], 3, ['link-broken', 'name-mismatch']],
    [['.'], 3, ['link-broken', 'name-mismatch']],
  ])('checks %j within its library', async (paths, count, ids) => {
    const { summary, diagnostics } = await asJson(makeFolder(files), ...paths);
    expect([summary.skills, diagnostics.map(({ rule }) => rule)]).toEqual([count, ids]);
  });

  test("applies the library's config from anywhere", async () => {
    const folder = makeFolder({ ...files, 'skillsite.config.json': '{"preset":"spec"}' });
    for (const args of [[join(folder, 'skills/a')], ['--library', folder, 'skills/a']]) {
      expect((await asJson(makeFolder(), ...args)).diagnostics).toMatchObject([
        { severity: 'warning', file: 'skills/a/SKILL.md' },
      ]);
    }
  });

  test('checks a skill outside the roots alone', async () => {
    const folder = makeFolder({ ...files, 'drafts/c/SKILL.md': skillText('c') });
    commitAll(folder);
    expect((await asJson(folder, 'drafts/c')).summary).toEqual({ skills: 1, errors: 0, warnings: 0 });
  });
});

describe('in CI, with the library in a subfolder', () => {
  const path = 'team/a, b/skills/deploy/SKILL.md';
  function repository(text = skillText('ship')) {
    const top = makeFolder({ [path]: text });
    commitAll(top);
    return join(top, 'team/a, b');
  }

  test('annotates the file and appends to the job summary', async () => {
    const summary = join(makeFolder({ 'summary.md': 'Earlier.\n' }), 'summary.md');
    const { status, stdout } = await skillsite(repository(), ['validate', '--format', 'github'], {
      GITHUB_STEP_SUMMARY: summary,
    });
    expect(status).toBe(1);
    expect(stdout.split('\n')[0]).toBe(
      '::error file=team/a%2C b/skills/deploy/SKILL.md,line=2,col=7,endColumn=11,title=name-mismatch::The name is "ship", but the folder is "deploy".%0AChange the name to "deploy", or rename the folder.',
    );
    expect(readFileSync(summary, 'utf8')).toMatch(
      /^Earlier\.\n[^]*\| error \| team\/a, b\/skills\/deploy\/SKILL.md:2 \| name-mismatch \|/,
    );
  });

  test('writes SARIF whose fingerprints outlast moved lines', async () => {
    const sarif = async (intro) =>
      JSON.parse((await validate(repository(skillText('deploy', { intro })), '--format', 'sarif')).stdout);
    const [{ runs, version }, moved] = await Promise.all([
      sarif('[x](a.md) [x](a.md)'),
      sarif('\n\n[x](a.md) [x](a.md)'),
    ]);
    const [{ results, tool }] = runs;
    expect(version).toBe('2.1.0');
    expect(results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'team/a%2C%20b/skills/deploy/SKILL.md' },
      region: { startLine: 8, startColumn: 1, endLine: 8, endColumn: 10 },
    });
    expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
      id: 'link-broken',
      help: { text: expect.any(String) },
    });
    const prints = (list) => list.map((result) => result.partialFingerprints['skillsite/v1']);
    expect(new Set(prints(results)).size).toBe(2);
    expect(prints(moved.runs[0].results)).toEqual(prints(results));
  });

  test('writes a GitLab code quality report', async () => {
    expect(JSON.parse((await validate(repository(), '--format', 'gitlab')).stdout)).toEqual([
      {
        description: expect.stringContaining('rename the folder'),
        check_name: 'name-mismatch',
        fingerprint: expect.stringMatching(/^\w{32}$/),
        severity: 'major',
        location: { path, lines: { begin: 2 } },
      },
    ]);
  });
});

test("a library's text stays text in the log and the job summary", async () => {
  const name = '"\\e[2J\\n::error::x ##[error] <img src=x> | @team 5%"';
  const folder = makeFolder({
    'skills/a\n::warning::y/SKILL.md': skillText('a').replace('name: a', `name: ${name}`),
  });
  const summary = join(makeFolder(), 'summary.md');
  const text = (await validate(folder)).stdout;
  const github = (
    await skillsite(folder, ['validate', '--format', 'github'], { GITHUB_STEP_SUMMARY: summary })
  ).stdout;
  expect(text).not.toMatch(/^\s*::|##\[/m);
  expect(github.match(/^::/gm)).toHaveLength(1);
  expect(github).toContain('5%25');
  expect(text + github).not.toContain('\x1b');
  expect(readFileSync(summary, 'utf8')).toContain('\\<img src=x\\> \\| @<!-- -->team');
});

test('a job summary that would be too large keeps the errors and counts the rest', () => {
  const finding = (severity, at = '') => ({
    severity,
    rule: `r${at}`,
    file: `f${at}`,
    line: 1,
    message: '误'.repeat(50),
    hint: 'h',
  });
  const summary = jobSummary(
    {
      skills: 1,
      prefix: '',
      diagnostics: [...Array.from({ length: 50 }, (_, at) => finding('warning', at)), finding('error')],
    },
    1000,
  );
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(1000);
  expect(summary).toMatch(/\| error \|[^]*no room here for 4\d more findings/);
});

test('each --target counts, and a path may follow one', async () => {
  const folder = makeFolder(skill('synced', { frontmatter: 'model: opus' }));
  const targets = ['--target', 'claude-code', '--target', 'claude-ai', '--target', 'agentskills'];
  const { stdout } = await validate(folder, '--format', 'json', ...targets, 'skills/synced');
  expect(JSON.parse(stdout).diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^Claude Code/),
    expect.stringMatching(/^claude.ai/),
    expect.stringMatching(/^The reference validator/),
  ]);
});

test('a SARIF message doubles its braces', async () => {
  const folder = makeFolder({ 'skills/a/SKILL.md': skill('a{0}')['skills/a{0}/SKILL.md'] });
  const { stdout } = await validate(folder, '--format', 'sarif');
  expect(JSON.parse(stdout).runs[0].results[0].message.text).toContain('"a{{0}}"');
});

describe('--fix', () => {
  const text = (description, link, code) =>
    `---\r\nname: a\ndescription: ${description}\r\n---\r\n\r\n🚀  [refs/A b.md](${link}#top "refs/a%20b.md")\t\r\n[y][z] \`${code}\`\r\n\r\n[z]: ${link}`;
  const faulty = `\ufeff${text('Use when: "x"', 'Refs/a%20b.md', 'refs/NOTES.md')}`;
  const sound = text('"Use when: \\"x\\""', 'refs/A%20b.md', 'refs/notes.md');
  const skillAt = (folder, entry) => ({
    [`${folder}/SKILL.md`]: entry,
    [`${folder}/refs/A b.md`]: 'x',
    [`${folder}/refs/notes.md`]: 'x',
  });

  test('fixes quoting, letter case and a BOM, and touches no other byte', async () => {
    const folder = makeFolder(skillAt('skills/a', executable(faulty)));
    expect(await validate(folder, '--fix', '--preset', 'spec', '--strict')).toMatchObject({ status: 0 });
    expect(readFiles(folder)).toEqual(readFiles(makeFolder(skillAt('skills/a', sound))));
    expect(statSync(join(folder, 'skills/a/SKILL.md')).mode & 0o100).not.toBe(0);
  });

  test('keeps identical copies identical, and links links', async () => {
    const folder = makeFolder({ ...skillAt('one/a', faulty), ...skillAt('two/a', faulty) });
    writeFiles(folder, { 'three/a': symlink('../one/a') });
    expect((await validate(folder, '--fix', '--preset', 'spec', '--strict')).status).toBe(0);
    for (const copy of ['one', 'two', 'three'])
      expect(readFileSync(join(folder, copy, 'a/SKILL.md'), 'utf8')).toBe(sound);
  });

  test('leaves alone what needs a decision, and skills that were not asked for', async () => {
    const folder = makeFolder({ ...mismatched, ...skillAt('skills/a', faulty) });
    const before = readFiles(folder);
    expect((await validate(folder, '--fix', 'skills/deploy')).status).toBe(1);
    expect(readFiles(folder)).toEqual(before);
  });
});
