import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { repositoryRoot, run } from './command.ts';
import { makeFolder, readFiles } from './folders.ts';

const clientPath = join(repositoryRoot, 'node_modules/skills/bin/cli.mjs');

/** Runs the client, by default with a home of its own. Give it `--yes`, so that it asks nothing. */
export function skillsClient(cwd, args, home = makeFolder({}, 'home')) {
  const env = { HOME: home, USERPROFILE: home, XDG_CONFIG_HOME: join(home, '.config') };
  return run(process.execPath, [clientPath, ...args], { cwd, env });
}

/** Runs `skills add` in a new project and home. `files` is what it installed, as `{ 'name/path': bytes }`. */
export async function installWithClient(url) {
  const project = makeFolder({}, 'project');
  const result = await skillsClient(project, ['add', url, '--agent', 'claude-code', '--copy', '--yes']);
  const folder = join(project, '.claude/skills');
  const files = existsSync(folder) ? readFiles(folder) : {};
  return {
    ...result,
    files,
    names: [...new Set(Object.keys(files).map((path) => path.split('/')[0]))].sort(),
  };
}

/** Serves `folder` on loopback as the plainest of hosts would: files only, with no content types. */
export async function plainHost(folder) {
  const server = createServer((request, response) => {
    const file = join(folder, decodeURIComponent(new URL(request.url, 'http://host').pathname));
    const found = statSync(file, { throwIfNoEntry: false })?.isFile();
    response.writeHead(found ? 200 : 404).end(found ? readFileSync(file) : '');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
