import type { StoredFile } from '../git/commit-log.ts';
import { CONFIG_FILE, type Config } from '../model/config.ts';

export type PastSettings = Pick<Config, 'roots' | 'exclude'>;

/** The keys of an old config that say what it published. Its other keys may since have been renamed or dropped. */
export async function pastSettings(
  file: StoredFile | undefined,
  read: (id: string) => Promise<Uint8Array>,
): Promise<PastSettings> {
  if (!file) return { exclude: [] };
  const { parseJsonFile } = await import('../files/json-file.ts');
  const { configSchema } = await import('../model/config-schema.ts');
  const schema = configSchema.pick({ roots: true, exclude: true }).strip();
  return parseJsonFile(CONFIG_FILE, await read(file.id), schema);
}
