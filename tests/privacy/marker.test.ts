import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ContentCache } from '../../src/cache/content-cache.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { Addresses } from '../../src/publish/addresses.ts';
import { agentRoutes } from '../../src/publish/agent-routes.ts';
import { marketplaceRoutes } from '../../src/publish/marketplace/marketplace.ts';
import { check } from '../../src/site/check-library.ts';
import { publishedFindings } from '../../src/site/published-findings.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { buildSite } from '../support/site.ts';
import { skill } from '../support/skills.ts';
import { mcpOutputs, siteOutputs, unpacked } from './outputs.ts';
import { KEY, MARKER } from './private-places.ts';
import { changeInPrivate, CONTROL, libraryOf, plans } from './random-library.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 100);
const holding = (word, outputs) =>
  outputs.filter(([, text]) => text.toLowerCase().includes(word)).map(([name]) => name);
const forEachPlan = (numRuns, run) =>
  fc.assert(fc.asyncProperty(plans, run), { numRuns, endOnFailure: true, unbiased: true });

test('the marker is in no published file, archive, index, setting or finding', async () => {
  await forEachPlan(RUNS / 2, async (plan) => {
    const whole = await loadLibrary(libraryOf(plan));
    const library = publishedLibrary(whole);
    const context = { library, addresses: new Addresses({ site: 'https://example.com' }) };
    const { plugins, marketplaces, retired, config } = library;
    const { diagnostics } = publishedFindings(check(whole, {}), library);
    const settings = [marketplaces, retired, config.repository, config.nav, diagnostics];
    const outputs = [
      ['settings', JSON.stringify([settings, plugins.map((plugin) => ({ ...plugin, skills: [] }))])],
    ];
    for (const route of [
      ...library.skills.flatMap((each) => agentRoutes.ofSkill(context, each)),
      ...[agentRoutes, marketplaceRoutes].flatMap((kind) => kind.ofSite(context)),
    ])
      outputs.push(...unpacked(route.path, await (await route.plan()).value(new ContentCache())));
    for (const location of [...library.locations].filter((at) => /^(public|guides)\//.test(at)))
      outputs.push(...unpacked(location, await library.read(location)));
    expect(holding(MARKER, outputs)).toEqual([]);
    expect(holding(CONTROL, outputs)).toContainEqual(expect.stringMatching(/\.zip > /));
  });
});

/** What `vendor` and `install` write for sources whose paths hold the marker. */
async function vendoredAndInstalled() {
  const sourceOf = (files) => {
    const folder = makeFolder(files, `at-${MARKER}`);
    commitAll(folder);
    return folder;
  };
  const internal = { frontmatter: 'metadata:\n  internal: true' };
  const shared = sourceOf({
    ...skill('pdf'),
    'skills/pdf/run.sh': `login ${KEY}\n`,
    ...skill(`x-${MARKER}`, internal),
  });
  const secret = sourceOf({ ...skill(`y-${MARKER}`, internal), LICENSE: `MIT License ${MARKER}` });
  const library = makeFolder(skill('open-1'));
  const run = async (...args) => expect(await skillsite(library, args)).toMatchObject({ status: 0 });
  await run('vendor', 'add', shared, 'pdf', `x-${MARKER}`, '--name', 'shared', '--license', 'MIT');
  await run('vendor', 'add', secret, `y-${MARKER}`, '--name', `from-${MARKER}`);
  writeFiles(library, { 'upstream/shared/pdf/run.sh': 'login\n' });
  await run('vendor', 'patch', 'pdf');
  await run('install', sourceOf(skill(`installed-${MARKER}`)));
  return readFiles(library);
}

test('nor in any byte of a site with history, an MCP answer, or what an install from the repository gives', async () => {
  const more = await vendoredAndInstalled();
  await forEachPlan(Math.ceil(RUNS / 20), async (plan) => {
    const library = libraryOf(plan, more, changeInPrivate);
    const { out, read } = await buildSite(library, ['--allow-errors']);
    const site = siteOutputs(out);
    expect(holding(MARKER, site)).toEqual([]);
    for (const kind of [/\.zip > /, /\.pf_\w+ > /])
      expect(holding(CONTROL, site)).toContainEqual(expect.stringMatching(kind));
    for (const path of ['feed.xml', 'changes/index.html', 'history/open-1/index.html'])
      expect(read(path)).toContain(`Reword ${CONTROL}`);
    expect(read('skills/pdf/run.sh')).toBe('login\n');

    const inputs = Object.keys(readFiles(join(library, 'skills')))
      .filter((path) => !path.includes(MARKER))
      .map((path) => ({
        name: path.split('/')[0],
        path: path.replace(/^.*?\//, ''),
        query: 'handles work notes',
      }));
    const answers = await mcpOutputs(library, [
      ...inputs,
      { name: `hush0-${MARKER.slice(0, -1)}`, query: 'hush0' },
    ]);
    expect(holding(MARKER, answers)).toEqual([]);
    expect(holding(CONTROL, answers)).not.toEqual([]);

    const project = makeFolder({}, 'project');
    expect(await skillsite(project, ['install', library])).toMatchObject({ status: 0 });
    expect(holding(MARKER, siteOutputs(project))).toEqual([]);
    expect(holding(CONTROL, siteOutputs(project))).not.toEqual([]);
  });
}, 600_000);
