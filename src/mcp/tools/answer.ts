import type { CallToolResult, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { SkillsiteError } from '../../model/errors.ts';
import type { Skill } from '../../model/skill.ts';
import { truncate } from '../../model/text.ts';
import { firstPart } from './parts.ts';

export const READ_ONLY: ToolAnnotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

/** Twice what the format allows a description, and short enough that any one skill fits in an answer. */
const FIELD_LENGTH = 2048;
const MOST_TAGS = 30;

export const offsetSchema = z.int().min(0).default(0).describe('The nextOffset of the previous call.');

export const HOW_TO_FIND = 'Call skill_search or skill_list to find its name.';

export const textBlock = (text: string) => ({ type: 'text' as const, text });

export function dataResult(data: Record<string, unknown>): CallToolResult {
  return { content: [textBlock(JSON.stringify(data))], structuredContent: data };
}

/** What a model needs in order to choose a skill. `name` picks it among its namesakes. */
export function summaryOf({ description, whenToUse, tags, plugins, deprecation }: Skill, name: string) {
  return {
    name,
    ...(plugins.length > 0 && {
      plugins: plugins.slice(0, MOST_TAGS).map((plugin) => shortened(plugin, 64)),
    }),
    description: shortened(description, FIELD_LENGTH),
    ...(deprecation && { deprecated: true }),
    ...(deprecation?.replacedBy && { replacedBy: shortened(deprecation.replacedBy, 128) }),
    ...(whenToUse && { whenToUse: shortened(whenToUse, FIELD_LENGTH) }),
    ...(tags.length > 0 && { tags: tags.slice(0, MOST_TAGS).map((tag) => shortened(tag, 64)) }),
  };
}

function shortened(text: string, length: number): string {
  return text.length > length ? truncate(text, length) : text;
}

/** Passes a fault to the model with its remedy, so that the next call can succeed. */
export function withRemedy<Input>(handle: (input: Input) => Promise<CallToolResult>) {
  return async (input: Input): Promise<CallToolResult> => {
    try {
      return await handle(input);
    } catch (error) {
      if (!(error instanceof SkillsiteError)) throw error;
      return {
        isError: true,
        content: [textBlock(firstPart(`${shortened(error.message, FIELD_LENGTH)} ${error.hint}`))],
      };
    }
  };
}
