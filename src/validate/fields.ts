import type { FrontmatterField } from '../model/document.ts';
import type { Skill } from '../model/skill.ts';

export const SPEC_KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];

export function fieldOf(skill: Skill, key: string): FrontmatterField | undefined {
  return skill.entry.document.frontmatter.fields.get(key);
}

/** A key that may stand at the top or under `metadata`. */
export function factOf(skill: Skill, key: string): FrontmatterField | undefined {
  return fieldOf(skill, key) ?? fieldOf(skill, 'metadata')?.fields?.get(key);
}

/** The field and its trimmed text, where YAML reads it as text that is not blank. */
export function textFieldOf(skill: Skill, key: string): (FrontmatterField & { text: string }) | undefined {
  const field = fieldOf(skill, key);
  const text = typeof field?.value === 'string' ? field.value.trim() : '';
  return field && text ? { ...field, text } : undefined;
}

export function isBlank({ value }: FrontmatterField): boolean {
  return value === null || value === undefined || (typeof value === 'string' && value.trim() === '');
}

/** False when a key may seem absent only because the frontmatter could not be read. */
export function hasSoundFrontmatter(skill: Skill): boolean {
  const { frontmatter, problem } = skill.entry.document;
  return frontmatter.problems.length === 0 && (!problem || frontmatter.fields.size > 0);
}

export function kindOfValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object') return 'a map';
  if (typeof value === 'boolean') return 'true or false';
  return typeof value === 'string' ? 'text' : 'a number';
}

export function isMap(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTextOrTextList(value: unknown): boolean {
  return [value].flat().every((item) => typeof item === 'string');
}

export function sourceOf(skill: Skill, { span }: FrontmatterField): string {
  return skill.entry.document.text.slice(span.start, span.end).trimEnd();
}
