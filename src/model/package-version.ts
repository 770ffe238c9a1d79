import { createRequire } from 'node:module';

export const packageVersion = (createRequire(import.meta.url)('../../package.json') as { version: string })
  .version;
