import { crc32 } from 'node:zlib';
import type { Skill } from '../../model/skill.ts';
import { isIndexed } from './pages.ts';

const UNIT_BYTES = 400_000;

/**
 * Pagefind takes some forty times its text in memory and cannot update an index, so a large library gets
 * several, which the browser merges. An edit then costs one of them. A search asks each, so their number
 * grows only with the square root of the text: 4 at 8 MB, 8 at 80 MB.
 */
export function shardsOf(skills: readonly Skill[]): Skill[][] {
  const bytes = skills
    .flatMap(({ files }) => files.filter(isIndexed))
    .reduce((sum, { size }) => sum + size, 0);
  const count = 2 ** Math.max(0, Math.floor(Math.log2(Math.sqrt(bytes / UNIT_BYTES))));
  // A hash keeps each skill in its shard as others come and go, and makes scores comparable between shards.
  return Array.from({ length: count }, (_, shard) =>
    skills.filter(({ name }) => crc32(name) % count === shard),
  );
}
