import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { commitAll, git, run, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import { attribute, buildSite, deadLinks, findAll, linksIn, textOf, textsOf } from '../support/site.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { PIXEL } from './sample-library.ts';

test('--site adds a sitemap, canonical and social tags, and the full install address', async () => {
  const site = await buildSite(skill('main'), ['--site', 'https://example.com/org/repo']);
  const url = 'https://example.com/org/repo/skills/main/';
  expect(site.read('sitemap.xml')).toContain(`<loc>${url}</loc>`);
  expect(site.read('sitemap.xml')).not.toContain('404');
  expect(site.read('skills/main/index.html')).toContain(`<link rel="canonical" href="${url}">`);
  expect(site.read('skills/main/index.html')).toContain(`<meta property="og:url" content="${url}">`);
  expect(textsOf(site.page('skills/main/'), '.command')).toEqual([`npx skills add ${url}`]);
  expect(deadLinks(site.out, '/org/repo/')).toEqual([]);

  const plain = await buildSite(skill('main'));
  expect(existsSync(join(plain.out, 'sitemap.xml'))).toBe(false);
  expect(plain.read('index.html')).toMatch(/Content-Security-Policy" content="default-src (&#39;|')none/);
});

test.for([
  [['--site', 'example.com'], 'not a web address'],
  [['--base', '/a/../b'], 'not a plain path'],
  [['--base', 'https://example.com/docs'], '"https://example.com/docs" is not a plain path'],
  [['--site', 'https://a$(id).example.com'], 'not a web address'],
])('%s is refused', async ([args, message]) => {
  const { status, stderr } = await skillsite(makeFolder(skill('main')), ['build', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('the title, logo and accent come from the config', async () => {
  const site = await buildSite({
    ...skill('main'),
    ...config({ title: 'Ours', logo: 'art/logo.png', accent: '#703' }),
    'art/logo.png': PIXEL,
  });
  const page = site.page('skills/main/');
  expect(textsOf(page, 'title')).toEqual(['main · Ours']);
  expect(readFiles(site.out)[attribute(findAll(page, 'img')[0], 'src').slice(1)]).toEqual(PIXEL);
  const style = readdirSync(join(site.out, 'assets')).find((name) => name.endsWith('.css'));
  expect(site.read(`assets/${style}`)).toContain('--accent:light-dark(#770033,');

  const missing = await skillsite(makeFolder({ ...skill('main'), ...config({ logo: 'gone.png' }) }), [
    'build',
  ]);
  expect([missing.status, missing.stderr]).toEqual([
    2,
    expect.stringContaining('"gone.png" is not an image'),
  ]);
});

test('an internal skill is in no file of the site, and a link to it is plain text', async () => {
  const secret = { frontmatter: 'metadata:\n  internal: true', intro: 'The codeword. [Broken](codeword.md)' };
  const site = await buildSite(
    {
      ...skill('main', { intro: '[the other one](../hidden-one/SKILL.md)' }),
      ...skill('hidden-one', secret),
      'skills/main/nested-one/SKILL.md': skillText('nested-one', secret),
    },
    ['--allow-errors'],
  );
  expect(site.stdout).toContain('codeword.md');
  for (const [path, bytes] of Object.entries(readFiles(site.out))) {
    const text = String(/\.pf_/.test(path) ? gunzipSync(bytes) : bytes);
    expect(path + text, path).not.toMatch(/codeword|nested-one/);
    if (path.endsWith('.html')) expect(text, path).not.toContain('hidden-one');
  }
  expect(textOf(site.page('skills/main/'))).toContain('the other one');
  expect(deadLinks(site.out)).toEqual([]);
});

describe('guides and public files', () => {
  const files = {
    ...skill('main'),
    'guides/House Rules.md':
      '---\ndescription: Ours.\n---\n# House rules\n\n[skill](../skills/main/SKILL.md#done) [guide](installing.md) [form](/form.pdf) ![pixel](pixel.png)',
    'guides/team/rota.md': '# Rota',
    'guides/pixel.png': PIXEL,
    'guides/installing.md': '# Our way to install',
    'guides/live.mdx':
      '# Live\n\n## Count\n\nThere are {props.skills.length + 41} of [them](../skills/main/SKILL.md).\n\n| a |\n| -: |\n| 1 |',
    'public/form.pdf': 'pdf',
    'public/index.html': 'clash',
  };

  test('are used where a config file exists, and MDX is left out', async () => {
    const site = await buildSite({ ...files, ...config({}) }, ['--base', '/docs/']);
    expect(linksIn(site.page('guides/house-rules/'), '.prose')).toEqual({
      skill: '/docs/skills/main/#done',
      guide: '/docs/guides/installing/',
      form: '/docs/form.pdf',
    });
    expect(site.read('guides/house-rules/index.html')).toContain('src="data:image/png');
    expect(Object.keys(linksIn(site.page('guides/'), '.cards'))).toEqual([
      'House rules',
      'Our way to install',
      'How skills work',
      'Three tiers of knowledge',
    ]);
    expect(site.stderr).toMatch(/guides\/live\.mdx.*--mdx.*public\/index\.html/s);
    expect(site.stderr).toContain('left out: guides/team/rota.md');
    expect(deadLinks(site.out, '/docs/')).toEqual([]);
  });

  test('are left alone without one', async () => {
    const site = await buildSite(files);
    expect(['form.pdf', 'guides/house-rules'].filter((path) => existsSync(join(site.out, path)))).toEqual([]);
  });

  test('--mdx compiles a guide with the live data, and names one that is broken', async () => {
    const site = await buildSite({ ...files, ...config({}) }, ['--mdx']);
    const page = site.page('guides/live/');
    expect(textsOf(page, 'h1')).toEqual(['Live']);
    expect(textOf(page)).toContain('There are 42 of them.');
    expect(linksIn(page, '.prose')).toEqual({ them: '/skills/main/' });
    expect(site.read('guides/live/index.html')).not.toContain(' style=');

    writeFiles(site.library, { 'guides/live.mdx': 'Open {brace' });
    const broken = await skillsite(site.library, ['build', '--mdx']);
    expect([broken.status, broken.stderr]).toEqual([2, expect.stringContaining('guides/live.mdx')]);
  });
});

test('"Last updated" and the edit link come from git, and a shallow clone claims no date that it lacks', async () => {
  const repository = makeFolder();
  const library = writeFiles(join(repository, 'docs'), { ...skill('old'), ...skill('new') });
  const commitOn = (day) =>
    run('git', ['commit', '-qam', day, '--allow-empty'], {
      cwd: repository,
      env: { GIT_COMMITTER_DATE: `${day}T12:00:00Z` },
    });
  commitAll(repository);
  for (const [name, day] of [
    ['old', '2024-03-01'],
    ['new', '2025-05-01'],
    ['new', '2025-06-02'],
  ]) {
    writeFiles(library, skill(name, { intro: day }));
    await commitOn(day);
  }
  git(repository, 'remote', 'add', 'origin', 'https://user:secret@github.com/org/repo.git');
  const dates = (site) => ['old', 'new'].map((name) => textsOf(site.page(`skills/${name}/`), 'time')[0]);

  const site = await buildSite(library);
  expect(dates(site)).toEqual(['2024-03-01', '2025-06-02']);
  expect(linksIn(site.page('skills/old/'), '.source-links')).toEqual({
    'Edit this page': 'https://github.com/org/repo/edit/main/docs/skills/old/SKILL.md',
  });

  const clone = makeFolder();
  git(clone, 'clone', '--quiet', '--depth=2', `file://${repository}`, '.');
  expect(dates(await buildSite(join(clone, 'docs')))).toEqual([undefined, '2025-06-02']);
});

test('the edit link follows a linked skill to its real file, on the branch that the config names', async () => {
  const library = makeFolder({
    'kept/main/SKILL.md': skillText('main'),
    'skills/main': symlink('../kept/main'),
  });
  commitAll(library);
  git(library, 'remote', 'add', 'origin', 'git@github.com:org/repo.git');
  git(library, 'symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk');
  for (const branch of [undefined, 'main', 'next']) {
    const page = (await buildSite(writeFiles(library, config({ branch })))).page('skills/main/');
    expect(textsOf(page, 'time')).toHaveLength(1);
    expect(linksIn(page, '.source-links')).toEqual({
      'Edit this page': `https://github.com/org/repo/edit/${branch ?? 'trunk'}/kept/main/SKILL.md`,
    });
  }
});
