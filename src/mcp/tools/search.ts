import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import type { Skill } from '../../model/skill.ts';
import { uniqueNamer } from '../../model/plugin.ts';
import { skillOrSuccessor } from '../../model/successor.ts';
import { truncate } from '../../model/text.ts';
import { bundledFiles, textOf } from '../../library/published/bundle.ts';
import type { Meaning } from '../../search/meaning/meaning.ts';
import { createRanker, searchByMeaning, type Closeness, type Ranker } from '../../search/ranker.ts';
import { searchIndexOf } from '../../site/skill-terms.ts';
import { dataResult, HOW_TO_FIND, offsetSchema, READ_ONLY, summaryOf, withRemedy } from './answer.ts';
import { pageOf } from './parts.ts';

const LINE_LENGTH = 300;

const inputSchema = z.object({
  query: z.string().trim().min(1).describe('The task, in a few words or a sentence.'),
  name: z
    .string()
    .optional()
    .describe("A skill's name, to find the lines of its files that hold every word."),
  limit: z.int().min(1).max(50).default(10).describe('The most results to give.'),
  offset: offsetSchema,
});

export function addSearchTool(server: McpServer, library: PublishedLibrary, meaning?: Meaning): void {
  const bySlug = new Map(library.skills.map((skill) => [skill.slug, skill]));
  const nameOf = uniqueNamer(library.skills);
  // Built on first use, so that a large library does not delay the host's start.
  let ranker: Ranker | undefined;
  let closeness: Closeness | undefined;

  async function rankSkills(query: string, limit: number) {
    ranker ??= createRanker(searchIndexOf(library));
    closeness ??= await meaning?.(library.skills);
    const hits = await searchByMeaning(ranker, closeness, query, { limit });
    return hits.flatMap(({ slug, score }) => {
      const skill = bySlug.get(slug);
      return skill ? [{ ...summaryOf(skill, nameOf(skill)), score }] : [];
    });
  }

  const description =
    'Find the skills that suit a task, best first. Load one with skill_read. ' +
    'Given a name, it searches the files of that one skill instead. For more results, call again with nextOffset.';
  server.registerTool(
    'skill_search',
    { title: 'Search skills', description, inputSchema, annotations: READ_ONLY },
    withRemedy(async ({ query, name, limit, offset }: z.output<typeof inputSchema>) => {
      // One result more than is given shows whether there is a next page.
      const wanted = offset + limit + 1;
      if (!name) {
        const { page, ...next } = pageOf(await rankSkills(query, wanted), offset, limit);
        return dataResult({ results: page, ...next });
      }
      const { skill } = skillOrSuccessor(library, name, HOW_TO_FIND);
      const { total, matches } = await findLines(library, skill, query, wanted);
      const { page, ...next } = pageOf(matches, offset, limit);
      return dataResult({ total, matches: page, ...next });
    }),
  );
}

async function findLines(library: PublishedLibrary, skill: Skill, query: string, limit: number) {
  const words = query.toLowerCase().split(/\s+/);
  const matches = [];
  let total = 0;
  for (const { path, location } of bundledFiles(skill)) {
    const lines = textOf(await library.read(location))?.split('\n') ?? [];
    let offset = 0;
    for (const [index, line] of lines.entries()) {
      const lowered = line.toLowerCase();
      if (words.every((word) => lowered.includes(word)) && ++total <= limit) {
        matches.push({ path, line: index + 1, offset, text: truncate(line, LINE_LENGTH) });
      }
      offset += line.length + 1;
    }
  }
  return { total, matches };
}
