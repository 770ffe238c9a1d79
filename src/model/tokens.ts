import { supportingFiles, type Skill } from './skill.ts';

const DENSE_SCRIPT = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/g;

/** Tokenisers differ by model, so this is a rule of thumb: four characters a token, one for CJK. */
export function estimateTokens(text: string): number {
  const dense = text.match(DENSE_SCRIPT)?.length ?? 0;
  return dense + Math.ceil((text.length - dense) / 4);
}

/** What an agent lists of a skill before it is used. */
export function catalogText(skill: Skill): string {
  return [skill.name, skill.description, skill.whenToUse].filter(Boolean).join(' ');
}

export interface TokenCost {
  /** The catalog entry, in every conversation. */
  always: number;
  /** The body of SKILL.md. */
  onUse: number;
  /** Supporting Markdown. */
  onDemand: number;
}

export function tokenCost(skill: Skill): TokenCost {
  return {
    always: skill.userOnly ? 0 : estimateTokens(catalogText(skill)),
    onUse: skill.entry.document.tokens.body,
    onDemand: supportingFiles(skill).reduce((sum, { document }) => sum + (document?.tokens.whole ?? 0), 0),
  };
}
