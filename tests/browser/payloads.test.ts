import { parse } from 'parse5';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { attribute, buildSite, findAll, startServer } from '../support/site.ts';
import { skeletonBody, skill } from '../support/skills.ts';

const IN_NAME = `'"><img src=x onerror=alert(1)><svg onload=alert(1)>`;
const PAYLOAD = `sentinel </title></script></text></code>${IN_NAME}<script>alert(1)</script>`;
const FIELDS =
  'description when_to_use version license author compatibility category tags allowed-tools argument-hint';
const frontmatter = (name) =>
  `---\nname: ${JSON.stringify(name)}\n${FIELDS.replace(/\S+ ?/g, (key) => `${key.trim()}: ${JSON.stringify(PAYLOAD)}\n`)}${JSON.stringify(PAYLOAD)}: 1\n---\n`;

const BODY = `
# ${PAYLOAD}

${PAYLOAD} and \`second\` and [[${IN_NAME}]] and [[node|${IN_NAME}]].

## ${PAYLOAD}

[a](javascript:alert(1)) [b](JaVa&#83;cript:alert(1)) [c](<java\tscript:alert(1)>) [d](data:text/html,<script>alert(1)</script>)
[e](vbscript:x "${IN_NAME.replace('"', '')}") <javascript:alert(1)> ![${IN_NAME}](javascript:alert(1)) [f][ref] ![g](image.svg) [h](page.html)

[ref]: javascript:alert(1)

<a href="javascript:alert(1)" onclick="alert(1)">i</a> <a href=" javascript:alert(1)">j</a> <a href="&#106;avascript:alert(1)">k</a>

<details open ontoggle="alert(1)"><summary onfocus=alert(1) autofocus tabindex=0>l</summary></details>

<iframe srcdoc="<script>alert(1)</script>"></iframe><object data="page.html"></object><embed src="image.svg">
<meta http-equiv="refresh" content="0;url=javascript:alert(1)"><base href="javascript:alert(1)//"><link rel=stylesheet href=x>
<style>@import "x";</style><form action="javascript:alert(1)"><button>m</button></form>

<math><mtext><table><mglyph><style><!--</style><img title="--&gt;&lt;img src=1 onerror=alert(1)&gt;">

<div style="position:fixed" id="search.results"><noscript><p title="</noscript><img src=x onerror=alert(1)>"></div>

\`\`\`${IN_NAME}
${PAYLOAD}
\`\`\`

\`\`\`html
${PAYLOAD}
\`\`\`

\`\`\`mermaid
flowchart LR
  A["${PAYLOAD.replaceAll('"', '')}"] --> B
  click A "javascript:alert(1)"
\`\`\`

$\\href{javascript:alert(1)}{x}$ and $\\ref{' onmouseover='alert(1)}$

| ${PAYLOAD} |
| - |
| [^${IN_NAME.replaceAll(' ', '')}] |

**Not this skill:** ${PAYLOAD}
${skeletonBody}
- [ ] ${PAYLOAD}
`;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"><script>alert(1)</script></svg>';
const HTML = '<!doctype html><script>alert(1)</script>';

const PLUGIN = {
  ...Object.fromEntries(
    ['name', 'displayName', 'description', 'version', 'category', 'license'].map((key) => [key, PAYLOAD]),
  ),
  keywords: [PAYLOAD],
  author: { name: PAYLOAD },
  homepage: 'javascript:alert(1)',
};

const site = {};
beforeAll(async () => {
  const upstream = makeFolder(
    { 'skills/second/SKILL.md': `${frontmatter('second')}${PAYLOAD}\n` },
    'upstream',
  );
  const sources = [
    {
      name: PAYLOAD.slice(0, 70),
      repo: upstream,
      ref: commitAll(upstream),
      license: PAYLOAD,
      skills: ['second'],
    },
  ];
  const folder = `skills/${IN_NAME}/${IN_NAME}`;
  const library = makeFolder({
    'skillsite.config.json': JSON.stringify({
      title: PAYLOAD,
      description: PAYLOAD,
      logo: 'logo.svg',
      repository: `https://example.com/${IN_NAME}`,
      branch: IN_NAME,
      history: true,
      retired: { old: { replacedBy: 'quoted', reason: PAYLOAD }, gone: { reason: PAYLOAD } },
      topics: { own: { title: PAYLOAD, description: PAYLOAD, include: ['*'] } },
      collections: { all: { title: PAYLOAD, description: PAYLOAD } },
    }),
    'upstream.json': JSON.stringify({ sources }),
    'logo.svg': SVG,
    LICENSE: PAYLOAD,
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: PAYLOAD,
      owner: { name: PAYLOAD },
      plugins: [
        { ...PLUGIN, source: './kit' },
        {
          ...PLUGIN,
          name: 'far',
          source: { source: 'url', url: 'javascript:alert(1)', path: PAYLOAD, ref: PAYLOAD },
        },
      ],
    }),
    'kit/README.md': BODY,
    [`kit/agents/${IN_NAME}.md`]: frontmatter(PAYLOAD),
    [`kit/${IN_NAME}.html`]: HTML,
    'kit/hooks/hooks.json': JSON.stringify({
      hooks: { [PAYLOAD]: [{ matcher: PAYLOAD, hooks: [{ command: PAYLOAD }] }] },
    }),
    'kit/.mcp.json': JSON.stringify({ mcpServers: { [PAYLOAD]: { url: PAYLOAD } } }),
    'kit/skills/third/SKILL.md': `${frontmatter('third')}[Needed](<../../${IN_NAME.replace(/[<>]/g, '\\$&')}.html>)`,
    [`guides/${IN_NAME}.md`]: `---\ntitle: ${JSON.stringify(PAYLOAD)}\n---\n${BODY}`,
    'guides/code.mdx': '{process.exit(7)}',
    [`${folder}/SKILL.md`]: frontmatter(PAYLOAD) + BODY,
    [`${folder}/${IN_NAME}/${IN_NAME}.md`]: BODY,
    [`${folder}/nodes/node.md`]: HTML,
    [`${folder}/${IN_NAME}.js`]: PAYLOAD,
    [`${folder}/${IN_NAME}.rb`]: PAYLOAD,
    'skills/quoted/SKILL.md': `${frontmatter('quoted')}!\`${PAYLOAD}\`\n\nNever run \`sudo make # ${PAYLOAD}\`.\n`,
    'skills/quoted/run.sh': `npm install left # ${PAYLOAD}\n`,
    ...Object.fromEntries(
      ['index.html', 'page.html', 'page.xhtml', 'page.HTM', 'page', 'page.txt', 'page.png'].map((name) => [
        `${folder}/${name}`,
        HTML,
      ]),
    ),
    ...Object.fromEntries(['image.svg', 'image.xml'].map((name) => [`${folder}/${name}`, SVG])),
    ...skill('second', { body: BODY }),
  });
  expect((await skillsite(library, ['vendor', 'sync'])).status).toBe(0);
  commitAll(library, PAYLOAD);
  const deprecated = `deprecated: ${JSON.stringify(PAYLOAD)}\nreplaced-by: ${JSON.stringify(PAYLOAD)}`;
  commitAll(writeFiles(library, skill('second', { body: BODY, frontmatter: deprecated })), PAYLOAD);
  Object.assign(site, await buildSite(library, ['--allow-errors']));
  Object.assign(site, await startServer(library, ['preview', '--out', site.out]), {
    files: readFiles(site.out),
  });
});
afterAll(() => site.stop?.());
const open = useBrowser();

/** The security policy is switched off, so that it is the escaping alone that is tried. */
async function openUnguarded(address) {
  const page = await open(`${site.url}404.html`, { bypassCSP: true });
  const alerts = [];
  page.on('dialog', (dialog) => (alerts.push(page.url()), dialog.dismiss()));
  await page.goto(site.url + address);
  return { page, alerts };
}

test('no page holds an active element, attribute or address', () => {
  const pages = Object.keys(site.files).filter((path) => path.endsWith('.html'));
  expect(pages.length).toBeGreaterThan(20);
  expect(pages.filter((path) => path.startsWith('plugins/')).length).toBeGreaterThan(6);
  for (const path of pages) {
    const [body] = findAll(parse(String(site.files[path])), 'body');
    for (const element of findAll(body, '*')) {
      expect(element.tagName, path).not.toMatch(
        /^(script|style|iframe|object|embed|meta|base|link|math|noscript)$/,
      );
      expect(
        element.attrs.filter(({ name }) => /^on|^(style|srcdoc|autofocus)$/.test(name)),
        path,
      ).toEqual([]);
      expect(attribute(element, 'href') ?? '/', path).toMatch(/^(\/|#|https:)/);
    }
  }
});

test('nothing runs on any page or published file', async () => {
  const { page, alerts } = await openUnguarded('');
  const paths = Object.keys(site.files).filter(
    (path) => !/^(pagefind|assets|skills\/old)\/|\.zip$|\.nojekyll/.test(path),
  );
  for (const path of paths) {
    const address = site.url + path.split('/').map(encodeURIComponent).join('/');
    await page.goto(address).catch((error) => expect(error.message).toContain('Download is starting'));
  }
  expect(alerts).toEqual([]);
  await page.setContent(HTML);
  expect(alerts, 'a payload that does run is noticed').toHaveLength(1);
});

test('the feed is well-formed, and payloads are text in it and in the history', async () => {
  const { page } = await openUnguarded('changes/');
  expect(await page.locator('.commit-subject').first().innerText()).toContain('<img src=x');
  const feed = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, 'application/xml');
    const html = Array.from(xml.querySelectorAll('content'), (content) => content.textContent).join('');
    const { body } = new DOMParser().parseFromString(html, 'text/html');
    const tagsIn = (node) => [...new Set(Array.from(node.querySelectorAll('*'), (each) => each.localName))];
    return { outer: tagsIn(xml).sort(), inner: tagsIn(body).sort(), text: body.textContent };
  }, String(site.files['feed.xml']));
  expect(feed).toEqual({
    outer: ['author', 'content', 'entry', 'feed', 'id', 'link', 'name', 'title', 'updated'],
    inner: ['a', 'li', 'p', 'ul'],
    text: expect.stringContaining('<img src=x'),
  });
});

test('nothing runs in search results or filters, and the payload shows as text', async () => {
  for (const query of ['sentinel', 'onerror', PAYLOAD]) {
    const { page, alerts } = await openUnguarded(`?${new URLSearchParams({ q: query })}`);
    await page.locator('.search-status', { hasText: /passage|Nothing/ }).waitFor();
    expect(await page.locator('.search-results').textContent()).toContain('<img src=x');
    expect(await page.locator('main img, main svg, main script').count()).toBe(0);
    await page.goto(`${site.url}?${new URLSearchParams({ q: query, tag: query })}`);
    await page.locator('.search-status', { hasText: /passage|Nothing/ }).waitFor();
    expect(await page.locator('main img, main svg, main script').count()).toBe(0);
    expect(alerts).toEqual([]);
  }
});

test('the subjects and quotes of capabilities show as text, and lead to their lines', async () => {
  const { page, alerts } = await openUnguarded('skills/quoted/');
  for (const kind of ['runs-automatically', 'pre-approves', 'mention', 'installs-package']) {
    const row = page.locator(`.capabilities [data-kind="${kind}"]`);
    await row.locator('summary').click();
    expect(await row.locator('code').first().innerText(), kind).toContain('<img src=x');
  }
  expect(await page.locator('.capabilities :is(img, svg, script)').count()).toBe(0);
  await page.locator('.capabilities a', { hasText: /^left$/ }).click();
  await page.waitForURL(/run-sh\/#L1$/);
  expect(await page.locator('#L1').count()).toBe(1);
  expect(alerts).toEqual([]);
});

test('the names of topics show as text on their pages and in the filters', async () => {
  const { page, alerts } = await openUnguarded('topics/');
  const links = await page.locator('.topics a').evaluateAll((all) => all.map((link) => link.href));
  expect(links.length).toBeGreaterThan(1);
  for (const link of links) {
    await page.goto(`${link}?${new URLSearchParams({ topic: PAYLOAD, sort: PAYLOAD })}`);
    await page.locator('.count', { hasText: '<img src=x' }).waitFor();
    expect(await page.locator('main :is(img, svg, script)').count()).toBe(0);
  }
  await page.goto(`${site.url}topics/own/`);
  expect(await page.locator('h1').textContent()).toBe(PAYLOAD);
  expect(alerts).toEqual([]);
});
