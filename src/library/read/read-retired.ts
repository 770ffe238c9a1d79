import type { FileSource } from '../../files/file-source.ts';
import { CONFIG_FILE, type Config } from '../../model/config.ts';
import { messageOf } from '../../model/errors.ts';
import type { Library } from '../../model/library.ts';
import { RETIRED_FILE, type Retirement } from '../../model/retired.ts';
import { compareText } from '../../model/text.ts';

/** The retired names, sorted. Where both list a name, the config wins over `retired.json`. */
export async function readRetired(
  source: FileSource,
  config: Config,
): Promise<Pick<Library, 'retired' | 'retiredFileFault'>> {
  let retiredFileFault: string | undefined;
  // Some other tool may own a file of this name, so one that we cannot read must not stop a command.
  const listed = await readRetiredFile(source).catch((error: unknown) => {
    retiredFileFault = messageOf(error);
    return [];
  });
  const configured = Object.entries(config.retired ?? {}).map(([name, entry]) => ({
    name,
    ...entry,
    location: CONFIG_FILE,
  }));
  const byName = new Map([...listed, ...configured].map((entry) => [entry.name, entry]));
  return { retired: [...byName.values()].sort((a, b) => compareText(a.name, b.name)), retiredFileFault };
}

async function readRetiredFile(source: FileSource): Promise<Retirement[]> {
  if (!source.files.has(RETIRED_FILE)) return [];
  const { parseJsonFile } = await import('../../files/json-file.ts');
  const { retiredFileSchema } = await import('../../model/retired-schema.ts');
  const { retired } = parseJsonFile(RETIRED_FILE, await source.read(RETIRED_FILE), retiredFileSchema);
  return retired.map((entry) => ({ ...entry, location: RETIRED_FILE }));
}
