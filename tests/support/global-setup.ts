import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the run one temporary folder, where every Node that it starts also shares its bytecode. */
export default function setup() {
  const scratch = mkdtempSync(join(tmpdir(), 'skillsite-tests-'));
  Object.assign(process.env, { TMPDIR: scratch, NODE_COMPILE_CACHE: join(scratch, 'bytecode') });
  return () => rmSync(scratch, { recursive: true, force: true });
}
