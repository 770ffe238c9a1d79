import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { linkablePaths } from '../../src/publish/linkable-paths.ts';
import { manySkills } from '../release/sample-library.ts';
import { storedLibrary } from '../release/stored.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, symlink, writeFiles } from '../support/folders.ts';
import {
  attribute,
  buildSite,
  deadLinks,
  findAll,
  linksIn,
  startServer,
  textOf,
  textsOf,
} from '../support/site.ts';
import { skill } from '../support/skills.ts';

const LINKS = {
  '/health/': '/docs/health/',
  '/guides/api-keys/#top': '/docs/guides/api-keys/#top',
  '/guides/': '/docs/guides/',
  '/guides/installing': '/docs/guides/installing/',
  '../three-tiers/': '/docs/guides/three-tiers/',
  '/collections/all/': '/docs/collections/all/',
  '/llms.txt': '/docs/llms.txt',
  '/catalog/?tag=git': '/docs/catalog/?tag=git',
  '/': '/docs/',
};
const files = {
  ...skill('main'),
  'skillsite.config.json': JSON.stringify({
    repository: 'https://github.com/org/repo',
    collections: { all: {} },
  }),
  'README.md':
    '# Our skills\n\n![badge](https://example.com/b.svg) ![shot](shot.png)\n\nRead [the links](guides/links.md).\n\n## Licence\n\nIt is <script>yours</script>.',
  'guides/links.md': Object.keys(LINKS)
    .map((link) => `[${link}](${link})`)
    .join('\n'),
  'guides/broken.md': 'Fine.\n\n[a](/helth/) [b](/collections/none/) ![c](gone.png) [d](/guides/styled/)',
  'guides/API-Keys.md': '## Top',
  'shot.png': 'x'.repeat(40_000),
  'docs/policy.md': '# Policy',
  'guides/policy.md': symlink('../docs/policy.md'),
  'guides/nested/left-out.md': 'Text.',
  'guides/styled.mdx': "import Note from './Note.astro';\n\n<Note />\n\n[health](/health/)",
  'guides/Note.astro': '<p class="note">Hello</p><style>.note { color: tomato }</style>',
};
let site;
beforeAll(async () => {
  const library = makeFolder(files);
  commitAll(library);
  site = await buildSite(library, ['--base', '/docs/', '--mdx']);
});

test("a guide's links to the site's addresses gain the base", () => {
  expect(linksIn(site.page('guides/links/'), '.prose')).toEqual(LINKS);
  expect(linksIn(site.page('guides/styled/'), '.prose')).toEqual({ health: '/docs/health/' });
  expect(deadLinks(site.out, '/docs/')).toEqual([]);
});

test('validate reports the others as warnings, and runs no MDX to do so', async () => {
  const { status, stdout } = await skillsite(site.library, ['validate', '--format', 'json']);
  const found = JSON.parse(stdout).diagnostics.map(({ rule, file, line, message }) => [
    rule,
    file,
    line,
    message,
  ]);
  const expected = ['/helth/', '/collections/none/', 'gone.png'];
  expect(found).toEqual(
    expected.map((value) => ['guide-link-broken', 'guides/broken.md', 3, expect.stringContaining(value)]),
  );
  expect(status).toBe(0);
});

test('the addresses that validate accepts are those that a build writes', async () => {
  const library = storedLibrary({ ...manySkills, '.claude-plugin/plugin.json': '{ "name": "kit" }' });
  const { out } = await buildSite(library, ['--site', 'https://example.com', '--mdx']);
  const accepted = linkablePaths(publishedLibrary(await loadLibrary(library)));
  const written = Object.keys(readFiles(out));
  expect(written.filter((path) => path.endsWith('index.html') && !accepted.has(path))).toEqual([]);
  expect([...accepted].filter((path) => !written.includes(path))).toEqual([]);
});

test("a guide keeps its name's letter case, its components' styles and its real file", () => {
  expect(textsOf(site.page('guides/api-keys/'), 'h1')).toEqual(['API-Keys']);
  const styles = findAll(site.page('guides/styled/'), 'link').filter(
    (link) => attribute(link, 'rel') === 'stylesheet',
  );
  expect(site.read(attribute(styles.at(-1), 'href').replace('/docs/', ''))).toMatch(
    /\.note.*(tomato|#ff6347)/,
  );
  expect(linksIn(site.page('guides/policy/'), '.source-links')['Edit this page']).toBe(
    'https://github.com/org/repo/edit/main/docs/policy.md',
  );
});

test('the README introduces the home page, with its sections folded away', async () => {
  const [introduction] = findAll(site.page(''), '.introduction');
  expect(linksIn(introduction, 'p')).toEqual({ 'the links': '/docs/guides/links/' });
  expect(textOf(findAll(introduction, 'details')[0])).toMatch(/Licence.*<script>yours/s);
  expect(findAll(introduction, 'img')).toEqual([]);
  expect(findAll(site.page('catalog/'), '.introduction')).toEqual([]);

  const config = { 'skillsite.config.json': '{ "exclude": ["README.md"] }' };
  const excluded = await buildSite({ ...skill('main'), 'README.md': 'Private words.', ...config });
  expect(excluded.read('index.html')).not.toContain('Private words');
});

test('dev prints every finding and warning that build does', async () => {
  const library = makeFolder(files);
  const built = await buildSite(library);
  const server = await startServer(library, ['dev']);
  onTestFinished(server.stop);
  const lines = (built.stdout + built.stderr)
    .split('\n')
    .filter((line) => /warning:|guide-link-broken/.test(line));
  expect(lines).toHaveLength(3);
  await expect.poll(() => lines.filter((line) => !server.output().includes(line))).toEqual([]);
});

test('under --since, only a link that the change broke is reported', async () => {
  const library = makeFolder(files);
  commitAll(library);
  writeFiles(library, { 'guides/new.md': '[x](/nowhere/)' });
  const { stdout } = await skillsite(library, ['validate', '--since', 'HEAD', '--format', 'json']);
  expect(JSON.parse(stdout).diagnostics.map(({ file }) => file)).toEqual(['guides/new.md']);
});
