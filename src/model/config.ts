import type { z } from 'zod';
import type { configSchema } from './config-schema.ts';
import { SKELETON_SECTIONS } from './presets.ts';

export const CONFIG_FILE = 'skillsite.config.json';
/** Never the folder's name: a library gives the same site wherever it lies. */
export const DEFAULT_TITLE = 'Skill library';

export type Config = z.output<typeof configSchema>;
export type Preset = Config['preset'];

/** What the schema makes of an empty file. A library with no config is spared the time that zod takes to load. */
export function defaultConfig(): Config {
  return {
    preset: 'skeleton',
    skeleton: { sections: [...SKELETON_SECTIONS], aliases: {} },
    rules: {},
    overrides: [],
    exclude: [],
    collections: {},
    legacyIndex: false,
  };
}
