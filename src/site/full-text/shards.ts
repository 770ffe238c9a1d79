import { crc32 } from 'node:zlib';
import type { Skill } from '../../model/skill.ts';
import { isIndexed } from './pages.ts';

const UNIT_BYTES = 100_000;
/** Pagefind needs about half a gigabyte for this much. */
const MOST_SHARD_BYTES = 8_000_000;

/**
 * Pagefind takes some sixty times its text in memory and cannot update an index, so a large library gets
 * several, which the browser merges. An edit then costs one of them. A search asks each, so their number
 * grows only with the square root of the text, 8 at 8 MB and 16 at 50 MB, until each is as large as one may be.
 */
export function shardsOf(skills: readonly Skill[]): Skill[][] {
  const bytes = skills
    .flatMap(({ files }) => files.filter(isIndexed))
    .reduce((sum, { size }) => sum + size, 0);
  const doublings = [
    Math.floor(Math.log2(Math.sqrt(bytes / UNIT_BYTES))),
    Math.ceil(Math.log2(bytes / MOST_SHARD_BYTES)),
  ];
  const count = 2 ** Math.max(0, ...doublings);
  // A hash keeps each skill in its shard as others come and go, and makes scores comparable between shards.
  return Array.from({ length: count }, (_, shard) =>
    skills.filter(({ name }) => crc32(name) % count === shard),
  );
}
