import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { parseJsonFile } from '../../files/json-file.ts';
import type { Files } from '../../model/memory-files.ts';
import { entryAt } from '../../sources/store/on-disk.ts';
import { realLocation, userFolder, locationOf, type Scope } from '../agents.ts';

const text = z.string().optional().catch(undefined);
const entry = z.object({
  source: z.string().catch(''),
  sourceType: text,
  sourceUrl: text,
  sourceBaseUrl: text,
  ref: text,
  skillPath: text,
  computedHash: text,
  skillFolderHash: text,
});
const lockSchema = z.object({ skills: z.record(z.string(), entry).default({}) });

export type ClientSkill = z.output<typeof entry> & { name: string };

/** What the `skills` client, which is run as `npx skills`, records of the skills that it installed. */
export interface ClientLock {
  location: string;
  file?: Buffer;
  /** By the name of their folders. */
  skills: Map<string, ClientSkill>;
}

export function clientLockLocation({ root, global }: Scope): string {
  if (!global) return 'skills-lock.json';
  const folder = process.env.XDG_STATE_HOME ? '${XDG_STATE_HOME:-}/skills' : '~/.agents';
  const location = locationOf(root, userFolder(root, `${folder}/.skill-lock.json`));
  return realLocation(root, location) ?? location;
}

export function readClientLock(scope: Scope): ClientLock {
  const location = clientLockLocation(scope);
  const path = resolve(scope.root, location);
  const file = entryAt(path)?.isFile() ? readFileSync(path) : undefined;
  return { location, file, skills: parseClientLock(location, file) };
}

export function parseClientLock(location: string, file?: Buffer): ClientLock['skills'] {
  const skills = Object.entries(file?.length ? parseJsonFile(location, file, lockSchema).skills : {});
  return new Map(skills.map(([name, skill]) => [clientFolderName(name), { ...skill, name }]));
}

export const clientFolderName = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^\w.]+/g, '-')
    .replace(/^[.-]+|[.-]+$/g, '');

/** The client's lock without the skills in these folders. */
export function withoutSkills({ file, skills }: ClientLock, folders: Set<string>): string {
  const names = new Set([...folders].map((folder) => skills.get(folder)?.name));
  const lock = parse(String(file).replace(/^\uFEFF/, '')) as { skills: object };
  const kept = Object.entries(lock.skills).filter(([name]) => !names.has(name));
  return `${JSON.stringify({ ...lock, skills: Object.fromEntries(kept) }, null, 2)}\n`;
}

/** Whether the client recorded just these files. Of a skill from GitHub, its global lock has the id of git's tree. */
export function isRecorded({ computedHash, skillFolderHash }: ClientSkill, files: Files): boolean {
  const recorded = computedHash ?? skillFolderHash;
  if (recorded?.length === 40) return treeId(files).toString('hex') === recorded;
  const hash = createHash('sha256');
  for (const [path, { bytes }] of [...files].sort(([left], [right]) => left.localeCompare(right)))
    hash.update(path).update(bytes);
  return hash.digest('hex') === recorded;
}

const objectId = (type: string, bytes: Uint8Array) =>
  createHash('sha1').update(`${type} ${bytes.length}\0`).update(bytes).digest();

function treeId(files: Files): Buffer {
  // git sorts a folder as if its name ended in a slash.
  const names = [...new Set([...files.keys()].map((path) => path.replace(/\/.*/s, '/')))];
  const rows = names
    .sort((left, right) => Buffer.compare(Buffer.from(left), Buffer.from(right)))
    .flatMap((name) => {
      const file = files.get(name);
      if (file)
        return [Buffer.from(`100${file.executable ? 755 : 644} ${name}\0`), objectId('blob', file.bytes)];
      const inner = [...files].filter(([path]) => path.startsWith(name));
      const id = treeId(new Map(inner.map(([path, each]) => [path.slice(name.length), each])));
      return [Buffer.from(`40000 ${name.slice(0, -1)}\0`), id];
    });
  return objectId('tree', Buffer.concat(rows));
}
