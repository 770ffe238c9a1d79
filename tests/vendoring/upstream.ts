import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commitAll, skillsite } from '../support/command.ts';
import { executable, makeFolder, readFiles, writeFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

export const someSkills = {
  LICENSE: 'MIT License\n\nPermission is hereby granted.\n',
  ...skill('pdf'),
  'skills/pdf/scripts/fill.sh': executable('#!/bin/sh\necho fill\n'),
  'skills/pdf/assets/logo.bin': Buffer.from([0, 255, 13, 10, 1]),
  ...skill('docx'),
};

/** A git repository, whose source folder is `upstream/acme`. `change` commits more files and gives the commit. */
export function makeRepository(files = someSkills, name = 'acme') {
  const path = makeFolder(files, name);
  return { path, commit: commitAll(path), change: (more = {}) => commitAll(writeFiles(path, more)) };
}

export const vendor = (library, ...args) => skillsite(library, ['vendor', ...args]);

/** Runs a vendor command that must pass. */
export async function vendorOk(library, ...args) {
  const result = await vendor(library, ...args);
  expect(result, result.stdout + result.stderr).toMatchObject({ status: 0 });
  return result;
}

/** Runs a vendor command that must exit 2 and leave the library as it was, and gives its message. */
export async function refused(library, args, env = {}) {
  const before = stateOf(library);
  const { status, stdout, stderr } = await skillsite(library, ['vendor', ...args], env);
  expect(status, stdout + stderr).toBe(2);
  expect(stderr).not.toMatch(/\n\s+at |SKILLSITE_DEBUG/);
  expect(stateOf(library)).toEqual(before);
  return stderr;
}

/** A library that has vendored all of a new repository. */
export async function vendored(files = someSkills, own = {}) {
  const [upstream, library] = [makeRepository(files), makeFolder(own)];
  await vendorOk(library, 'add', upstream.path);
  return { upstream, library };
}

/** Every file but git's own, as `{ path: 'mode bytes' }`. */
export function stateOf(folder) {
  if (!existsSync(folder)) return {};
  const files = Object.entries(readFiles(folder)).filter(([path]) => !path.startsWith('.git/'));
  const modeOf = (path) => (statSync(join(folder, path)).mode & 0o100 ? '755' : '644');
  return Object.fromEntries(
    files.map(([path, bytes]) => [path, `${modeOf(path)} ${bytes.toString('latin1')}`]),
  );
}

export const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
export const readJson = (folder, path) => JSON.parse(read(folder, path));
export const list = (folder, path = '.') => readdirSync(join(folder, path)).sort();
export const manifest = (...sources) => ({ 'upstream.json': JSON.stringify({ sources }, null, 2) });

export function edit(folder, path, from, to) {
  const text = read(folder, path);
  expect(text).toMatch(from);
  writeFileSync(join(folder, path), text.replace(from, to));
}

/** Variables that give git one more setting, as the user's own configuration would. */
export const gitSetting = (key, value) => ({
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: key,
  GIT_CONFIG_VALUE_0: value,
});
