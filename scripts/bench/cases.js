import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { measureSaves } from './dev-server.js';
import { listSkills, skillsiteScript, typicalSkill } from './library.js';
import { measure, takeTurns } from './measure.js';
import { multiplyLibrary } from './multiply-library.js';
import { ourSite } from './our-site.js';
import { peerScript, peerVersions } from './peers.js';
import { starlightSite } from './starlight-site.js';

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
async function validate({ library, skills, runs, scratch, work }) {
  const peer = peerScript('skill-tools', scratch);
  const skillsFolder = existsSync(join(library, 'skills')) ? join(library, 'skills') : library;
  const options = { cwd: work, exitCodes: [0, 1] };
  let peerChecked = 0;
  const rows = await takeTurns(runs, {
    skillsite: () =>
      measure([skillsiteScript, 'validate', '--library', library, '--preset', 'spec'], options),
    [`skill-tools ${peerVersions['skill-tools']}`]: async () => {
      const sample = await measure([peer, 'check', skillsFolder], options);
      peerChecked = sample.output.split('Quality Score').length - 1;
      if (peerChecked === 0) throw new Error(`skill-tools checked no skill:\n${sample.output.slice(-2000)}`);
      return sample;
    },
  });
  return { title: 'Validate', rows, note: `skill-tools scored ${peerChecked} of ${skills.length} skills.` };
}

/** @param {Bench} bench */
async function dev(bench) {
  const { firstPageSeconds, samples } = await measureSaves(bench);
  return {
    title: 'dev, from a save to the updated page',
    rows: [{ name: 'skillsite', samples }],
    note: `The first page was served ${firstPageSeconds.toFixed(2)} s after the start.`,
  };
}

/** @param {Bench} bench */
async function scale(bench) {
  const { name } = typicalSkill(bench.library, bench.skills);
  const library = join(bench.work, 'tenfold');
  multiplyLibrary(bench, library, 10);
  const skills = listSkills(library);
  const [small, large] = [ourSite(bench), ourSite({ ...bench, library, skills })];
  const rows = await takeTurns(bench.runs, {
    [`${bench.skills.length} skills`]: small.buildCold,
    [`${skills.length} skills`]: large.buildCold,
  });
  const [before, after] = [small, large].map((site) => Buffer.byteLength(site.readPage(name)));
  return {
    title: 'Cold build of ten times the skills',
    rows,
    note: `The page of ${name} goes from ${before} to ${after} bytes.`,
  };
}

/** @type {Map<string, (bench: Bench) => Promise<Result>>} */
export const cases = new Map(Object.entries({ build, rebuild, validate, dev, scale }));
