import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles } from '../support/folders.ts';
import { makeRepository } from './upstream.ts';

/** The environment in which the first `times` renames to the skill's folder fail, as they do on Windows. */
function busy(times) {
  const script = `import fs from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    const rename = fs.renameSync;
    let left = ${times};
    fs.renameSync = (from, to) => {
      if (to.endsWith('pdf') && left-- > 0) throw Object.assign(new Error('EPERM'), { code: 'EPERM' });
      rename(from, to);
    };
    syncBuiltinESMExports();`;
  return { NODE_OPTIONS: `--import ${pathToFileURL(join(makeFolder({ 'busy.mjs': script }), 'busy.mjs'))}` };
}

test('a busy folder is tried again, and then explained with nothing changed', async () => {
  const folder = makeFolder();
  const add = ['vendor', 'add', makeRepository().path];
  const refused = await skillsite(folder, add, busy(Infinity));
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('pdf is in use') });
  expect(readFiles(folder)).toEqual({});
  expect((await skillsite(folder, add, busy(2))).status).toBe(0);
  expect(existsSync(join(folder, 'upstream.lock.json'))).toBe(true);
});
