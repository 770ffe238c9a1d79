import { posix } from 'node:path';
import { limits } from '../../model/limits.ts';
import type { SkillFile } from '../../model/skill.ts';
import { fileZipPath } from '../../publish/addresses.ts';
import { bytesAt } from '../../publish/file-content.ts';
import { recipe } from '../../publish/recipe.ts';
import type { Route } from '../../publish/route.ts';
import { compressFiles, writeZip } from '../../publish/zip.ts';
import type { Site } from '../site.ts';

type File = Pick<SkillFile, 'path' | 'location' | 'size' | 'executable'>;

const zipOf = recipe('file zip', async (files: Parameters<typeof compressFiles>[0]) =>
  writeZip(await compressFiles(files), ''),
);

export const needsDownload = ({ size }: File) => size > limits.shownTextBytes;

/** It is a zip because a host would run an HTML or JavaScript file on the site's own origin. */
export function downloadRoutes({ library }: Site, pageAddress: string, file: File): Route[] {
  const { path, location, executable } = file;
  const name = posix.basename(path).replaceAll('\\', '-');
  const plan = () => zipOf([{ path: name, executable, bytes: bytesAt(library, location) }]);
  return needsDownload(file) ? [{ path: fileZipPath(pageAddress), plan }] : [];
}
