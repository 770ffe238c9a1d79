// Lists every installed copy of a skill, and the agents that look there. Changes nothing.
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const everywhere = {
  '.claude': 'Claude Code, Copilot, Cursor, OpenCode',
  '.agents': 'Codex, Copilot, Cursor, Gemini CLI, OpenCode',
  '.codex': 'Codex, Cursor',
  '.cursor': 'Cursor',
  '.gemini': 'Gemini CLI',
};
const inProject = { ...everywhere, '.github': 'Copilot', '.opencode': 'OpenCode' };
const inHome = { ...everywhere, '.copilot': 'Copilot', '.config/opencode': 'OpenCode' };

/** The current folder and its parents, up to the top of the repository. */
function projectFolders(folder) {
  if (folder === homedir()) return [];
  const isTop = existsSync(join(folder, '.git')) || dirname(folder) === folder;
  return isTop ? [folder] : [folder, ...projectFolders(dirname(folder))];
}

function describeCopy(folder, name) {
  if (!existsSync(folder)) return 'a link to nothing';
  if (!statSync(folder).isDirectory()) return 'a file, where a folder is expected';
  const entry = readdirSync(folder).find((file) => file.toLowerCase() === 'skill.md');
  if (!entry) return existsSync(join(folder, name, 'SKILL.md')) ? 'one folder too deep' : 'no SKILL.md';
  if (entry !== 'SKILL.md') return `${entry} should be named SKILL.md`;
  const bytes = readFileSync(join(folder, entry));
  return `SKILL.md ${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
}

const name = process.argv[2];
if (!name) {
  console.error("Usage: node find-copies.mjs <the skill's folder name>");
  process.exit(2);
}

const places = [...projectFolders(process.cwd()).map((top) => [top, inProject]), [homedir(), inHome]];
const copies = places
  .flatMap(([top, readers]) =>
    Object.entries(readers).map(([dot, agents]) => [join(top, dot, 'skills', name), agents]),
  )
  .filter(([folder]) => existsSync(dirname(folder)) && lstatSync(folder, { throwIfNoEntry: false }));

for (const [folder, agents] of copies) {
  console.log(`${folder}\n  ${describeCopy(folder, name)}\n  read by ${agents}`);
}
if (copies.length === 0) {
  console.log(`No agent folder holds "${name}", in this project or in ${homedir()}.`);
  process.exitCode = 1;
}
