import type { FileSource } from '../../files/file-source.ts';
import { CONFIG_FILE, defaultConfig, type Config } from '../../model/config.ts';
import { SkillsiteError } from '../../model/errors.ts';

export async function readConfig(source: FileSource): Promise<Config> {
  if (source.skipped.some(({ path }) => path === CONFIG_FILE)) {
    throw new SkillsiteError(
      `${CONFIG_FILE} cannot be read, or is a link to something that the library does not hold.`,
      'Put the file itself there.',
    );
  }
  if (!source.files.has(CONFIG_FILE)) return defaultConfig();
  const { parseJsonFile } = await import('../../files/json-file.ts');
  const { configSchema } = await import('../../model/config-schema.ts');
  return parseJsonFile(CONFIG_FILE, await source.read(CONFIG_FILE), configSchema);
}
