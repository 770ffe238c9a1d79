import type { FileSource } from '../../files/file-source.ts';
import { messageOf } from '../../model/errors.ts';
import { GROUPINGS_FILE, type Library } from '../../model/library.ts';

/** The file belongs to another tool, so one that we cannot read must not stop a command. */
export async function readGroupings(
  source: FileSource,
): Promise<Pick<Library, 'groupings' | 'groupingsFault'>> {
  if (!source.files.has(GROUPINGS_FILE)) return { groupings: [] };
  const { z } = await import('zod');
  const { parseJsonFile } = await import('../../files/json-file.ts');
  const grouping = z.object({
    title: z.string().trim().min(1),
    description: z.string().trim().optional(),
    skills: z.array(z.string().trim()),
  });
  try {
    const schema = z.object({ groupings: z.array(grouping).default([]) });
    return parseJsonFile(GROUPINGS_FILE, await source.read(GROUPINGS_FILE), schema);
  } catch (error) {
    return { groupings: [], groupingsFault: messageOf(error) };
  }
}
