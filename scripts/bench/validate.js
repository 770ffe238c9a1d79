import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { edit, skillsiteScript, typicalSkill } from './library.js';
import { measure, takeTurns } from './measure.js';
import { peerScript, peerVersions } from './peers.js';
import { median } from './report.js';

/**
 * @param {import('./cases.js').Bench} bench
 */
export async function validate({ library, skills, runs, scratch, work }) {
  const peer = peerScript('skill-tools', scratch);
  const skillsFolder = existsSync(join(library, 'skills')) ? join(library, 'skills') : library;
  const { file } = typicalSkill(library, skills);
  const options = { cwd: work, exitCodes: [0, 1] };
  let peerChecked = 0;

  async function theirs() {
    const sample = await measure([peer, 'check', skillsFolder], options);
    peerChecked = sample.output.split('Quality Score').length - 1;
    if (peerChecked === 0) throw new Error(`skill-tools checked no skill:\n${sample.output.slice(-2000)}`);
    return sample;
  }

  /** @param {string[]} flags */
  const ours = (...flags) =>
    measure([skillsiteScript, 'validate', '--library', library, '--preset', 'spec', ...flags], options);

  let uncached = '';
  /** A fast answer counts only if it is the one that a run with no cache gives. */
  async function cached() {
    const sample = await ours();
    if (sample.output !== uncached) throw new Error('validate gave another report from its cache.');
    return sample;
  }

  await ours();
  const rows = await takeTurns(runs, {
    async 'no cache'() {
      edit(file);
      const sample = await ours('--no-cache');
      uncached = sample.output;
      return sample;
    },
    'after one edit': cached,
    'run again': cached,
    [`skill-tools ${peerVersions['skill-tools']}`]: theirs,
  });
  const [noCache, afterEdit, again, slowest = NaN] = rows.map(({ samples }) =>
    median(samples.map(({ seconds }) => seconds)),
  );
  const gains = [noCache, afterEdit, again].map((seconds = NaN) => `${(slowest / seconds).toFixed(1)}×`);
  const note = `skillsite is ${gains.join(', ')} as fast. skill-tools scored ${peerChecked} of ${skills.length} skills.`;
  return { title: 'Validate', rows, note };
}
