// Writes 0.2.0/install.tar.gz. Run it with SKILLSITE_PACKAGE naming a compiled checkout of that release.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { create } from 'tar';
import { commitAll, git, skillsite } from '../support/command.ts';
import { executable, makeFolder, writeFiles } from '../support/folders.ts';
import { isolate } from '../support/isolate.ts';
import { skill } from '../support/skills.ts';

const cleanUp = isolate();
const top = makeFolder({ ...skill('own'), 'project/.gitignore': '.claude\n.agents\n.cursor\n' });
const source = makeFolder({
  ...skill('deploy'),
  ...skill('notes'),
  'skills/notes/.npmrc': 'save-exact=true\n',
  'skills/deploy/run.sh': executable('#!/bin/sh\n'),
});
const publish = () => {
  commitAll(source);
  git(source, 'bundle', 'create', join(top, 'skills.bundle'), 'HEAD', 'main');
};
async function install(folder, args, env) {
  mkdirSync(join(top, folder), { recursive: true });
  const { status, stderr } = await skillsite(join(top, folder), ['install', ...args], env);
  if (status !== 0) throw new Error(stderr);
}

publish();
await install('project', ['../skills.bundle', '--agent', 'claude-code,codex,cursor']);
await install('home', ['../skills.bundle', '--global'], { HOME: join(top, 'home') });
writeFiles(top, { 'author/.agents/skills/own/SKILL.md': skill('own')['skills/own/SKILL.md'] });
await install('author', ['./.agents/skills/own']);
writeFiles(source, skill('deploy', { intro: 'Second version.' }));
publish();

rmSync(join(top, 'skills'), { recursive: true });
const file = fileURLToPath(new URL('0.2.0/install.tar.gz', import.meta.url));
create({ file, cwd: top, gzip: true, portable: true, sync: true }, ['.']);
cleanUp();
