import { configPattern } from '../model/config-pattern.ts';
import type { Library } from '../model/library.ts';
import { SPEC_KEYS } from '../validate/fields.ts';
import { agentKeys } from '../validate/harness-keys.ts';
import type { FieldRule } from '../validate/house-fields.ts';

export interface NewField {
  key: string;
  value: string;
  isAtTop: boolean;
}

const FIRST_VERSIONS = ['0.1.0', '1.0.0'];

/** The fields that the config requires of a new skill, each with its only right value or else a TODO. */
export function requiredFields({ config, skills }: Library): NewField[] {
  const frontmatters = skills
    .filter(({ layer }) => layer === 'library')
    .map(({ entry }) => entry.document.frontmatter.fields);
  /** Where an agent reads it, or else where most of the library's skills have it. */
  function isAtTop(key: string): boolean {
    const atTop = frontmatters.filter((fields) => fields.has(key)).length;
    const below = frontmatters.filter((fields) => fields.get('metadata')?.fields?.has(key)).length;
    return SPEC_KEYS.includes(key) || agentKeys.has(key) || atTop > below;
  }
  return Object.entries(config.fields ?? {})
    .filter(([key, { required }]) => required && !['name', 'description', 'metadata'].includes(key))
    .map(([written, rule]) => {
      const key = written.replace(/^metadata\./, '');
      return { key, value: firstValue(key, rule), isAtTop: key === written && isAtTop(key) };
    });
}

function firstValue(key: string, { enum: values, pattern, message }: FieldRule): string {
  if (values) return values.length === 1 ? String(values[0]) : `TODO: Choose one of ${values.join(', ')}.`;
  const version = FIRST_VERSIONS.find(
    (version) => key === 'version' && (!pattern || configPattern(pattern).test(version)),
  );
  return version ?? `TODO: ${message ?? `Give the ${key}${pattern ? `, matching ${pattern}` : ''}.`}`;
}
