import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { commitAll, edit, filesAt, isMarkdown, skillsiteScript } from './library.js';
import { measure, takeTurns } from './measure.js';

const SOURCES = 10;
/** What each connection to a source waits, as it would over a network. */
const DELAY_SECONDS = 0.3;

/**
 * A hub that follows ten repositories, among which the library's skills are dealt.
 * @param {import('./cases.js').Bench} bench
 * @param {string} name
 */
async function makeHub({ library, skills, work }, name) {
  const folder = join(work, name);
  const hub = join(folder, 'hub');
  mkdirSync(hub, { recursive: true });
  writeFileSync(join(hub, 'skillsite.config.json'), '{ "preset": "spec" }');
  // Stands in for ssh: it waits, and then runs git's command here.
  const env = { GIT_SSH_COMMAND: `sh -c 'sleep ${DELAY_SECONDS}; eval "$2"' ssh`, GIT_SSH_VARIANT: 'simple' };
  const run = (/** @type {string[]} */ ...args) =>
    measure([skillsiteScript, ...args, '--library', hub], { cwd: folder, env });

  const folders = skills.filter(({ path }) => !isMarkdown(path));
  const teams = Array.from({ length: SOURCES }, (_, at) => join(folder, `team-${at}`));
  for (const [at, team] of teams.entries()) {
    for (const { path } of folders.filter((_, index) => index % SOURCES === at))
      cpSync(join(library, path), join(team, 'skills', basename(path)), { recursive: true });
    commitAll(team);
    await run('vendor', 'add', `localhost:${team}`, '--name', basename(team), '--follow', '--license', 'MIT');
  }

  /** Commits an edit to one skill of a source, and gives the skill's folder name and a word of the edit. @param {string} team */
  function move(team) {
    const [skill = ''] = readdirSync(join(team, 'skills'));
    const word = edit(join(team, 'skills', skill, 'SKILL.md'));
    commitAll(team);
    return { skill, word };
  }
  return { folder, hub, teams, run, move };
}

/** @param {import('./cases.js').Bench} bench */
export async function hubUpdate(bench) {
  const { hub, teams, run, move } = await makeHub(bench, 'hub-update');
  /** @param {string[]} moving @param {string[]} names */
  async function update(moving, ...names) {
    const edits = moving.map((team) => ({ team, ...move(team) }));
    const sample = await run('vendor', 'update', ...names);
    for (const { team, skill, word } of edits) {
      const copy = readFileSync(join(hub, 'upstream', basename(team), skill, 'SKILL.md'), 'utf8');
      if (!copy.includes(word)) throw new Error(`The update lacks the edit to ${skill}.`);
    }
    return sample;
  }
  const rows = await takeTurns(bench.runs, {
    'one source': () => update(teams.slice(0, 1), 'team-0'),
    'ten sources': () => update(teams),
  });
  return { title: 'vendor update', rows, note: `Each connection to a source waits ${DELAY_SECONDS} s.` };
}

/** @param {import('./cases.js').Bench} bench */
export async function hubRebuild(bench) {
  const { folder, hub, teams, run, move } = await makeHub(bench, 'hub-rebuild');
  const out = join(folder, 'site');
  let [builds, note] = [0, ''];
  const build = () =>
    measure([skillsiteScript, 'build', hub, '--allow-errors', '--out', out], {
      cwd: folder,
      env: { XDG_CACHE_HOME: join(folder, `cache-${builds}`) },
    });
  const rows = await takeTurns(bench.runs, {
    cold() {
      builds++;
      return build();
    },
    async 'after one source moved'() {
      const { word } = move(teams[0] ?? '');
      await run('vendor', 'update', 'team-0');
      const began = Date.now();
      const sample = await build();
      const files = filesAt(out);
      const written = files.filter((path) => statSync(path).mtimeMs >= began);
      if (!written.some((path) => path.endsWith('.html') && readFileSync(path, 'utf8').includes(word)))
        throw new Error('No page has the edit.');
      note = `The rebuild wrote ${written.length} of ${files.length} files.`;
      return sample;
    },
  });
  return { title: 'Build of a hub of ten sources', rows, note };
}
