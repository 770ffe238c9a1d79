import type { FrontmatterField } from '../model/document.ts';
import type { Span } from '../model/position.ts';

const ENTRY = /([a-z][\w-]{0,99}): (?:'([^'\n]*(?:''[^'\n]*)*)'|"([^"\\\n]*)"|([A-Za-z][^\n]*))\n/y;
/** What YAML may read as something other than the text that was typed. */
const NOT_PLAIN = /: | #|[: ]$|^(null|true|false)$/i;
const UNUSUAL = /[^\n -~\xa1-\u2027\u2030-\ufefe\uff00-\ufffd]/;

/**
 * The fields of frontmatter in which every line is `key: text`, as most is; undefined for any other.
 * The YAML parser gives the same, but takes a tenth of a whole `validate` to do so.
 */
export function flatFields(text: string, span: Span): Map<string, FrontmatterField> | undefined {
  const yaml = text.slice(span.start, span.end);
  if (UNUSUAL.test(yaml)) return undefined;
  const fields = new Map<string, FrontmatterField>();
  for (let at = 0; at < yaml.length; at = ENTRY.lastIndex) {
    ENTRY.lastIndex = at;
    const [line = '', key, single, double, plain = ''] = ENTRY.exec(yaml) ?? [];
    if (key === undefined || fields.has(key) || NOT_PLAIN.test(key) || NOT_PLAIN.test(plain))
      return undefined;
    const value = single?.replaceAll("''", "'") ?? double ?? plain;
    const start = span.start + at;
    fields.set(key, {
      value,
      typed: value,
      key: { start, end: start + key.length },
      span: { start: start + key.length + 2, end: start + line.length - 1 },
    });
  }
  return fields;
}
