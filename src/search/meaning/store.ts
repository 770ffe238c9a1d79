import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { cacheHome } from '../../cache/cache-home.ts';
import { sha256 } from '../../model/hashes.ts';

export interface StoredFile {
  path: string;
  digest: string;
}

const RECORD = 'hashes.json';

/**
 * The files that `fetch` gives, which is called only if the cache lacks them or has them damaged. They are kept beside
 * the results of every library, which a new release discards.
 */
export async function storedFiles(
  key: string,
  fetch: () => Promise<Record<string, Uint8Array>>,
): Promise<Map<string, StoredFile>> {
  const home = cacheHome();
  const folder = join(
    home ? join(dirname(home), 'models') : await mkdtemp(join(tmpdir(), 'skillsite-')),
    key,
  );
  let hashes = await intactHashes(folder).catch(() => undefined);
  if (!hashes) {
    const files = Object.entries(await fetch());
    hashes = Object.fromEntries(files.map(([name, bytes]) => [name, sha256(bytes)]));
    await mkdir(folder, { recursive: true });
    // Each file appears whole, and the record last, so another run may fetch at the same time.
    for (const [name, content] of [...files, [RECORD, JSON.stringify(hashes)] as const]) {
      const partial = join(folder, `${name}.${process.pid}.partial`);
      await writeFile(partial, content);
      await rename(partial, join(folder, name)).finally(() => rm(partial, { force: true }));
    }
  }
  return new Map(
    Object.entries(hashes).map(([name, digest]) => [name, { path: join(folder, name), digest }]),
  );
}

async function intactHashes(folder: string): Promise<Record<string, string> | undefined> {
  const hashes = JSON.parse(await readFile(join(folder, RECORD), 'utf8')) as Record<string, string>;
  for (const [name, digest] of Object.entries(hashes)) {
    if (sha256(await readFile(join(folder, name))) !== digest) return undefined;
  }
  return hashes;
}
