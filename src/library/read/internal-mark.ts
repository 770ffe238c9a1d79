import type { MarkdownDocument } from '../../model/document.ts';

const KEY = /^(metadata\.)?internal$/i;
const FALSE = /^(false|no|off|0)$/i;
/** In prose only a plain yes counts. Where a key may stand, anything but a plain no does. */
const IN_TEXT =
  /\binternal["'”’]?\s*[:：=]\s*["'“‘]?(true|yes|on|1)\b|(^|[{,])[ \t-]*["'“‘]?(metadata\.)?internal["'”’]?[ \t]*[:：=](?![ \t]*["']?(false|no|off|0)["']?[ \t]*([,}#]|$))/im;
/** Keys below the closing line, up to a second one, as when a tool has put its own frontmatter on top. */
const MORE_FRONTMATTER = /^\s*(?:---\n)?[\w-]+:.*\n(?:.+\n)*?---/;

export const isTrue = (value: unknown) => typeof value === 'string' && /^(true|yes|on|1)$/i.test(value);

/**
 * What is published cannot be taken back, so the mark counts even where it is mistyped, misplaced or unparsed.
 * It is then `unclear`: other tools may not see it, and the author may not have meant it.
 */
export function internalMarkOf(document: MarkdownDocument): 'clear' | 'unclear' | undefined {
  const { fields } = document.frontmatter;
  const entries = [...fields].map(([key, { typed }]): Entry => [key, typed]);
  const marks = [...entries, ...entriesOf(fields.get('metadata')?.typed)].filter(isMark);
  if (marks.some(([, value]) => isTrue(value))) return 'clear';
  return marks.length > 0 || entries.some(leadsToMark) || IN_TEXT.test(unparsedText(document))
    ? 'unclear'
    : undefined;
}

/** Whether bytes that are not UTF-8, such as UTF-16, seem to carry the mark. */
export const bytesHoldMark = (bytes: Uint8Array) =>
  IN_TEXT.test(Buffer.from(bytes).toString('latin1').replaceAll('\0', ''));

/** A file that could not be read or decoded may carry the mark. An empty one was read: it lacks frontmatter. */
export const isUndecoded = ({ text, frontmatter }: MarkdownDocument) =>
  text === '' && frontmatter.problems.length === 0;

type Entry = [key: string, value: unknown];

const entriesOf = (value: unknown): Entry[] =>
  typeof value === 'object' && value ? Object.entries(value) : [];
const isMark = ([key, value]: Entry) =>
  KEY.test(key.replace(/["'“”‘’]/g, '')) && !(typeof value === 'string' && FALSE.test(value));
const leadsToMark = ([key, value]: Entry) => /^(metadata|<<)$/i.test(key) && holdsMark(value);

function holdsMark(value: unknown): boolean {
  if (typeof value === 'string') return IN_TEXT.test(value);
  if (Array.isArray(value)) return value.some(holdsMark);
  return entriesOf(value).some((entry) => isMark(entry) || leadsToMark(entry));
}

/** All that may have been meant as frontmatter, and was not read as such. */
function unparsedText({ text, bodyStart, frontmatter: { span, problems } }: MarkdownDocument): string {
  const hasNoEnd = span.end === 0 || problems.some(({ kind }) => kind === 'unclosed' || kind === 'not-a-map');
  if (hasNoEnd) return text;
  const more = MORE_FRONTMATTER.exec(text.slice(bodyStart, bodyStart + 4000))?.[0] ?? '';
  return problems.length > 0 ? text.slice(span.start, span.end) + more : more;
}
