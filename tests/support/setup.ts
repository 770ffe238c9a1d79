import * as fc from 'fast-check';
import { afterAll } from 'vitest';
import { isolate } from './isolate.ts';

fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20261225),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
});

afterAll(isolate());
