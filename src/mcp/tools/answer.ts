import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/server';
import { SkillsiteError } from '../../model/errors.ts';
import type { Skill } from '../../model/skill.ts';

export const READ_ONLY: ToolAnnotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

/** Hosts cut or refuse a long result, so the tools give one in parts of about this many characters. */
export const PART_LENGTH = 50_000;

export const HOW_TO_FIND = 'Call skill_search or skill_list to find its name.';

export const textBlock = (text: string) => ({ type: 'text' as const, text });

export function dataResult(data: Record<string, unknown>): CallToolResult {
  return { content: [textBlock(JSON.stringify(data))], structuredContent: data };
}

/** What a model needs in order to choose a skill. */
export function summaryOf({ slug, description, whenToUse, tags }: Skill) {
  return { name: slug, description, ...(whenToUse && { whenToUse }), ...(tags.length > 0 && { tags }) };
}

/** Passes a fault to the model with its remedy, so that the next call can succeed. */
export function withRemedy<Input>(handle: (input: Input) => Promise<CallToolResult>) {
  return async (input: Input): Promise<CallToolResult> => {
    try {
      return await handle(input);
    } catch (error) {
      if (!(error instanceof SkillsiteError)) throw error;
      return { isError: true, content: [textBlock(`${error.message} ${error.hint}`)] };
    }
  };
}
