import type { FileSource } from '../files/file-source.ts';
import { parseJsonFile } from '../files/json-file.ts';
import { CONFIG_FILE, configSchema, type Config } from '../model/config.ts';

export async function readConfig(source: FileSource): Promise<Config> {
  if (!source.files.has(CONFIG_FILE)) return configSchema.parse({});
  return parseJsonFile(CONFIG_FILE, await source.read(CONFIG_FILE), configSchema);
}
