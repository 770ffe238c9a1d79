import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { measureSaves } from './dev-server.js';
import { hubRebuild, hubUpdate } from './hub.js';
import { install } from './install.js';
import { listSkills, typicalSkill } from './library.js';
import { takeTurns } from './measure.js';
import { multiplyLibrary } from './multiply-library.js';
import { ourSite } from './our-site.js';
import { peerVersions } from './peers.js';
import { scan } from './scan.js';
import { starlightSite } from './starlight-site.js';
import { validate } from './validate.js';

/**
 * @typedef {object} Bench
 * @property {string} library a copy, free to edit
 * @property {import('./library.js').ListedSkill[]} skills
 * @property {number} runs
 * @property {string} scratch holds the peers
 * @property {string} work removed at the end; inside `scratch`, so that a project there finds the peers
 *
 * @typedef {object} Result
 * @property {string} title
 * @property {{ name: string, samples: import('./measure.js').Sample[] }[]} rows
 * @property {string} [note]
 */

const starlight = `Starlight ${peerVersions['@astrojs/starlight']}`;

/** @param {Bench} bench */
async function build(bench) {
  const contestants = { skillsite: ourSite(bench).buildCold, [starlight]: starlightSite(bench).buildCold };
  return { title: 'Cold build', rows: await takeTurns(bench.runs, contestants) };
}

/** @param {Bench} bench */
async function rebuild(bench) {
  const skill = typicalSkill(bench.library, bench.skills);
  const [ours, theirs] = [ourSite(bench), starlightSite(bench)];
  await ours.buildCold();
  await theirs.buildCold();
  const rows = await takeTurns(bench.runs, {
    skillsite: () => ours.editAndBuild(skill),
    [starlight]: () => theirs.editAndBuild(skill),
  });
  return { title: 'Rebuild after one edit', rows };
}

/** @param {Bench} bench */
async function unchanged(bench) {
  const site = ourSite(bench);
  await site.buildCold();
  return { title: 'Rebuild with no edit', rows: await takeTurns(bench.runs, { skillsite: site.build }) };
}

/** @param {Bench} bench */
async function dev(bench) {
  const { firstPageSeconds, samples } = await measureSaves(bench);
  return {
    title: `dev, from a save to the updated page, among ${bench.skills.length} skills`,
    rows: [{ name: 'skillsite', samples }],
    note: `The first page was served ${firstPageSeconds.toFixed(2)} s after the start.`,
  };
}

/** The library with ten times the skills, which is made once. @param {Bench} bench */
function tenfold(bench) {
  const library = join(bench.work, 'tenfold');
  if (!existsSync(library)) multiplyLibrary(bench, library, 10);
  return { ...bench, library, skills: listSkills(library) };
}

/** @param {Bench} bench */
async function scale(bench) {
  const { name } = typicalSkill(bench.library, bench.skills);
  const larger = tenfold(bench);
  const [small, large] = [ourSite(bench), ourSite(larger)];
  const rows = await takeTurns(bench.runs, {
    [`${bench.skills.length} skills`]: small.buildCold,
    [`${larger.skills.length} skills`]: large.buildCold,
  });
  const [before, after] = [small, large].map((site) => Buffer.byteLength(site.readPage(name)));
  return {
    title: 'Cold build of ten times the skills',
    rows,
    note: `The page of ${name} goes from ${before} to ${after} bytes.`,
  };
}

/** @type {Map<string, (bench: Bench) => Promise<Result>>} */
export const cases = new Map(
  Object.entries({
    build,
    rebuild,
    validate,
    unchanged,
    install,
    'hub-update': hubUpdate,
    'hub-rebuild': hubRebuild,
    dev,
    scale,
    'dev-scale': (/** @type {Bench} */ bench) => dev(tenfold(bench)),
    scan,
  }),
);
