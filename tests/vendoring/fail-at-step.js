// Loaded into the command with --import. At the FAIL_AT-th change to the disk it kills the process,
// or with FAIL_WITH fails that one change with the given error code.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { FAIL_AT, FAIL_CALLS, FAIL_WITH } = process.env;
let steps = 0;
for (const name of FAIL_CALLS.split(',')) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++steps !== Number(FAIL_AT)) return real(...args);
    if (!FAIL_WITH) process.kill(process.pid, 'SIGKILL');
    throw Object.assign(new Error(`${FAIL_WITH}: ${name} failed`), { code: FAIL_WITH });
  };
}
syncBuiltinESMExports();
