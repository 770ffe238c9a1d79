import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Node loads the compiled package itself, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
    // Most tests start real processes, which a busy two-core runner slows a lot.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
