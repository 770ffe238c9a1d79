import type { MarkdownDocument } from '../../model/document.ts';
import type { Skill } from '../../model/skill.ts';
import { nameOf } from '../discover/identify.ts';
import { internalMarkOf, isTrue } from './internal-mark.ts';
import { parseToolList } from './tool-list.ts';

/** The facts that frontmatter gives, whichever of the usual ways they are written. */
export function readMetadata(document: MarkdownDocument, folderName: string) {
  const { fields } = document.frontmatter;
  const top = (key: string) => fields.get(key)?.typed;
  const either = (key: string) => top(key) || fields.get('metadata')?.fields?.get(key)?.typed;
  return {
    name: nameOf(document, folderName),
    description: asText(top('description')) ?? '',
    whenToUse: asText(top('when_to_use')),
    version: asText(either('version')),
    license: asText(either('license')),
    author: asText(either('author')),
    owner: asText(either('owner')),
    compatibility: asText(top('compatibility')),
    category: asText(either('category')),
    tags: asTags(either('tags')),
    allowedTools: parseToolList(top('allowed-tools')),
    userOnly: isTrue(top('disable-model-invocation')),
    internal: internalMarkOf(document) !== undefined,
    deprecation: asDeprecation(asText(either('deprecated')), asText(either('replaced-by'))),
  };
}

/** `deprecated` is a yes, a no or a reason. To name a replacement is to deprecate, unless it says no. */
function asDeprecation(mark: string | undefined, replacedBy: string | undefined): Skill['deprecation'] {
  if (mark === undefined ? !replacedBy : /^(false|no|off|0|null|~)$/i.test(mark)) return undefined;
  return { reason: isTrue(mark) ? undefined : mark, replacedBy };
}

function asText(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim() || undefined;
  if (Array.isArray(value)) return asText(value.filter((item) => typeof item === 'string').join(', '));
  return typeof value === 'object' && value !== null && 'name' in value ? asText([value.name]) : undefined;
}

function asTags(value: unknown): string[] {
  const text = typeof value === 'string' ? value.replace(/^\[(.*)\]$/, '$1') : '';
  const items: unknown[] = Array.isArray(value) ? value : text.split(/[,，、]/.test(text) ? /[,，、]/ : /\s/);
  return [...new Set(items.flatMap((item) => asText(item) ?? []))];
}
