import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordedPath } from './stored.ts';
import { surfaces } from './surfaces.ts';

/** Results of 0.1.0 that were wrong. */
const CORRECTED = [
  // GitHub's upload action computes this key itself, and warns on each result where ours differs.
  'validate --format sarif prints $.runs[].results[].partialFingerprints.primaryLocationLineHash: string',
];

// A line that is reported here is something that users of 0.1.0 rely on. Restore it; never edit the record.
test.each(Object.keys(surfaces))('nothing is lost from the %s of 0.1.0', async (name) => {
  const recorded = readFileSync(recordedPath(`${name}.txt`), 'utf8')
    .trimEnd()
    .split('\n');
  const found = new Set(await surfaces[name]());
  expect(recorded.filter((line) => !found.has(line) && !CORRECTED.includes(line))).toEqual([]);
});
