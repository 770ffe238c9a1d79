import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** The parts whose tests mostly call the code. Those of any other folder start a program in nearly every case. */
const QUICK =
  'tests/{model,markdown,git,files,cache,pins,library,capabilities,search,diff,validate,publish,release,docs}/**/*.test.ts';
const SLOW = 'tests/**/*.slow.test.ts';

/** Starts the longest files first, so that no core idles at the end. A new checkout has no past times to go by. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) =>
      /\/tests\/(install\.test|cli\/pre-commit|showcase\/npm-run-build|release\/interface|browser\/|astro\/)/.test(
        moduleId,
      );
    return (await super.sort(files)).sort((left, right) => isLong(right) - isLong(left));
  }
}

export default defineConfig({
  test: {
    globalSetup: ['tests/support/global-setup.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Loading src/ again for each file took longer than most files' tests. So no test may leave state behind.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Node loads the compiled package itself, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    // The default keeps one core free. One more than there are uses the time that a test waits for npm or a page.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    // Most tests start real processes, which a busy two-core runner slows a lot.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: [QUICK],
          exclude: [SLOW],
          // So a test that needs a browser or the registry fails here, even on a machine that has them.
          env: { SKILLSITE_CHROMIUM: '', npm_config_offline: 'true' },
        },
      },
      {
        extends: true,
        test: {
          name: 'slow',
          include: ['tests/**/*.test.ts'],
          exclude: [QUICK.replace('*.test', '!(*.slow).test')],
        },
      },
    ],
  },
});
