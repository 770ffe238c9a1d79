import type { MarkdownDocument } from '../../model/document.ts';
import { nameOf } from '../discover/identify.ts';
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
    compatibility: asText(top('compatibility')),
    category: asText(either('category')),
    tags: asTags(either('tags')),
    allowedTools: parseToolList(top('allowed-tools')),
    userOnly: isTrue(top('disable-model-invocation')),
    internal: isInternal(document),
  };
}

const INTERNAL_KEY = /^(metadata\.)?internal$/i;
const INTERNAL_IN_TEXT = /\binternal["']?\s*[:：=]\s*["']?(true|yes|on|1)\b/i;

/** What is published cannot be taken back, so the mark counts even where it is misplaced or its YAML is broken. */
function isInternal({ text, frontmatter: { fields, span, problems } }: MarkdownDocument): boolean {
  if (problems.length > 0 && INTERNAL_IN_TEXT.test(text.slice(span.start, span.end))) return true;
  const metadata = fields.get('metadata');
  if (typeof metadata?.typed === 'string' && INTERNAL_IN_TEXT.test(metadata.typed)) return true;
  return [...fields, ...(metadata?.fields ?? [])].some(
    ([key, { typed }]) => INTERNAL_KEY.test(key) && isTrue(typed),
  );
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

const isTrue = (value: unknown) => typeof value === 'string' && /^(true|yes|on|1)$/i.test(value);
