import pMap from 'p-map';
import { z } from 'zod';
import { archiveSource } from '../../files/archive-source.ts';
import { checkTotals } from '../../files/archive-entry.ts';
import type { FileSource } from '../../files/file-source.ts';
import { parseJsonFile } from '../../files/json-file.ts';
import { memorySource } from '../../files/memory-source.ts';
import type { Files } from '../../model/memory-files.ts';
import { isSafePath } from '../../files/safe-path.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { once } from '../../model/lazy.ts';
import { limits } from '../../model/limits.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { digestOf, sha256 } from '../../model/hashes.ts';
import { skillFolderName } from '../../pins/manifest.ts';
import { webAddress } from './address.ts';
import {
  DOWNLOADS_AT_ONCE,
  ForbiddenError,
  isJson,
  NotFoundError,
  type Download,
  type Downloader,
} from './download.ts';
import { LIBRARY_INDEX_NAME, libraryIndexSchema } from './library-index.ts';
import type { SourceSkill, Snapshot } from './snapshot.ts';

const SCHEMA_0_2 = 'https://schemas.agentskills.io/discovery/0.2.0/schema.json';

const versionSchema = z.object({
  $schema: z.literal(SCHEMA_0_2, 'this version of the index is not known').optional(),
});
const artifactsSchema = z.object({
  skills: z.array(z.object({ name: skillFolderName, type: z.string(), url: z.string(), digest: z.string() })),
});
const fileListsSchema = z.object({
  skills: z.array(
    z.object({
      name: skillFolderName,
      files: z.array(z.string().refine(isSafePath, 'this path leads out of the skill')),
    }),
  ),
});

export const INDEX_PATHS = ['.well-known/agent-skills/index.json', '.well-known/skills/index.json'];

export function wrongDigest(label: string, expected: string, actual: string, hint: string): SkillsiteError {
  return new SkillsiteError(
    `${label} has the wrong digest.\n  expected ${expected}\n  received ${actual}`,
    hint,
  );
}

/** A `.well-known` discovery index of either version. */
export async function indexSnapshot(index: Download, download: Downloader): Promise<Snapshot> {
  function parse<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    try {
      return parseJsonFile(withoutCredentials(index.url.href), index.bytes, schema);
    } catch (error) {
      throw error instanceof SkillsiteError
        ? new SkillsiteError(error.message, 'Give the address of a skills index, a tar.gz or a zip.')
        : error;
    }
  }
  if (!parse(versionSchema).$schema) return fileListsSnapshot(parse(fileListsSchema), index, download);

  // The format tells clients to pass over types that they do not know.
  const artifacts = parse(artifactsSchema).skills.filter(
    ({ type }) => type === 'skill-md' || type === 'archive',
  );
  const skills = artifacts.map(({ name, type, url, digest }) =>
    offer(name, async () => {
      const address = webAddress(url, index.url);
      const label = withoutCredentials(address.href);
      const { bytes } = await download(address);
      if (digestOf(bytes) !== digest)
        throw wrongDigest(
          label,
          digest,
          digestOf(bytes),
          'Try again; if it stays wrong, tell its publisher.',
        );
      return type === 'archive'
        ? archiveSource(label, bytes)
        : memorySource(name, new Map([['SKILL.md', { bytes, executable: false }]]));
    }),
  );
  return {
    pin: digestOf(index.bytes),
    skillsUnder: async () => skills,
    libraryIndex: once(() => libraryIndexBeside(index, download)),
  };
}

async function libraryIndexBeside({ url }: Download, download: Downloader) {
  const file = await download(new URL(LIBRARY_INDEX_NAME, url)).catch((error: unknown) => {
    if (!(error instanceof NotFoundError || error instanceof ForbiddenError)) throw error;
  });
  if (!file || !isJson(file)) return undefined;
  const contents = parseJsonFile(withoutCredentials(file.url.href), file.bytes, libraryIndexSchema);
  return { contents, snapshot: await indexSnapshot(file, download) };
}

/** Version 0.1.0 has no digests, so the pin must cover every file as well as the index. */
async function fileListsSnapshot(
  { skills }: z.output<typeof fileListsSchema>,
  index: Download,
  download: Downloader,
): Promise<Snapshot> {
  const contents = skills.map(({ name, files }) => ({ name, paths: files, files: new Map() as Files }));
  const wanted = contents.flatMap((skill) => skill.paths.map((path) => ({ ...skill, path })));
  let total = 0;
  async function fetchFile({ name, path, files }: (typeof wanted)[number]): Promise<string> {
    const relative = [name, ...path.split('/')].map(encodeURIComponent).join('/');
    const { bytes } = await download(new URL(relative, index.url), limits.fileBytes);
    try {
      checkTotals(wanted.length, (total += bytes.length));
    } catch {
      throw new SkillsiteError(
        `${withoutCredentials(index.url.href)} lists more files or bytes than an archive may hold.`,
        'Take it from git instead.',
      );
    }
    files.set(path, { bytes, executable: false });
    return sha256(bytes);
  }
  const hashes = await pMap(wanted, fetchFile, { concurrency: DOWNLOADS_AT_ONCE });
  const pin = digestOf([sha256(index.bytes), ...hashes].map((hash) => `${hash}\n`).join(''));
  const offered = contents.map(({ name, files }) => offer(name, async () => memorySource(name, files)));
  return { pin, skillsUnder: async () => offered };
}

function offer(name: string, open: () => Promise<FileSource>): SourceSkill {
  return { name, from: name, plugins: [], listed: true, open: once(open) };
}
