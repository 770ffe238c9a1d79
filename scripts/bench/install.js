import { cpSync, mkdtempSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { commitAll, skillsiteScript } from './library.js';
import { measure, takeTurns } from './measure.js';

/** @param {import('./cases.js').Bench} bench */
export async function install({ library, skills, runs, work }) {
  const repository = join(work, 'repository');
  cpSync(library, repository, { recursive: true, filter: (path) => basename(path) !== '.git' });
  commitAll(repository);

  let cwd = '';
  let installed = 0;
  const rows = await takeTurns(runs, {
    async install() {
      cwd = mkdtempSync(join(work, 'project-'));
      const sample = await measure([skillsiteScript, 'install', repository], { cwd });
      installed = readdirSync(join(cwd, '.claude/skills')).length;
      return sample;
    },
    '--check': () => measure([skillsiteScript, 'install', '--check'], { cwd }),
    '--outdated': () => measure([skillsiteScript, 'install', '--outdated'], { cwd }),
  });
  const note = `${installed} of ${skills.length} skills went into each of .claude/skills and .agents/skills.`;
  return { title: 'Install from a local repository', rows, note };
}
