import { isAlias, isMap, isNode, isScalar, isSeq, type Document, type YAMLMap } from 'yaml';
import type { Frontmatter, FrontmatterField, FrontmatterProblem } from '../model/document.ts';
import { messageOf } from '../model/errors.ts';
import type { Span } from '../model/position.ts';
import { flatFields } from './flat-fields.ts';
import { MOST_PROBLEMS, repairYaml } from './frontmatter-repair.ts';
import { parseYaml } from './parse-yaml.ts';

/** Reads the YAML in `span` of `text`. One broken value does not hide the others. */
export function readFields(text: string, span: Span): Frontmatter {
  const fields = flatFields(text, span);
  return fields ? { span, fields, problems: [] } : parseFields(text, span);
}

export function parseFields(text: string, span: Span): Frontmatter {
  const problems: FrontmatterProblem[] = [];
  const unreadable = (cause: string, start = span.start) => {
    problems.push({ kind: 'syntax', messageId: 'yaml', values: { cause }, start, end: start + 1 });
  };
  const spanOf = (node: unknown, otherwise: Span): Span =>
    isNode(node) && node.range
      ? { start: span.start + node.range[0], end: span.start + node.range[1] }
      : otherwise;

  function fieldsOf(map: YAMLMap, document: Document, repaired?: Map<number, string>) {
    const fields = new Map<string, FrontmatterField>();
    for (const pair of map.items) {
      const name = String(typedValue(pair.key, document));
      const key = spanOf(pair.key, span);
      if (fields.has(name)) {
        if (problems.length < MOST_PROBLEMS) {
          problems.push({ kind: 'duplicate-key', messageId: 'duplicate-key', values: { key: name }, ...key });
        }
        continue;
      }
      if (/^[\u00a0\u3000]/.test(text.charAt(key.start))) {
        problems.push({ kind: 'syntax', messageId: 'wide-indent', ...key });
      }
      const valueSpan = spanOf(pair.value, key);
      const meant = repaired?.get(valueSpan.start);
      const isPlain = isScalar(pair.value) && pair.value.type === 'PLAIN' && meant === undefined;
      fields.set(name, {
        value: meant ?? (isNode(pair.value) ? pair.value.toJS(document) : null),
        typed: meant ?? typedValue(pair.value, document),
        key,
        span: valueSpan,
        cutComment: isPlain ? /^[ \t]*#.*/.exec(text.slice(valueSpan.end, span.end))?.[0] : undefined,
        fields: isMap(pair.value) ? fieldsOf(pair.value, document, repaired) : undefined,
      });
    }
    return fields;
  }

  try {
    const yaml = text.slice(span.start, span.end);
    const parsed = parseYaml(yaml);
    const repair = parsed.fault && repairYaml(yaml, span.start);
    problems.push(...(repair?.problems ?? []));
    const { document, fault, isSafe } = repair ? parseYaml(repair.yaml) : parsed;
    if (fault) unreadable(fault.cause, span.start + fault.offset);
    if (isSafe && isMap(document.contents)) {
      // This throws when aliases multiply, which the fields, each read alone, would not notice.
      if (yaml.includes('&')) document.toJS();
      return { span, fields: fieldsOf(document.contents, document, repair?.values), problems };
    }
    if (document.contents !== null && !fault) {
      problems.push({ kind: 'not-a-map', messageId: 'not-a-map', ...span });
    }
  } catch (error) {
    unreadable(messageOf(error));
  }
  return { span, fields: new Map(), problems };
}

function typedValue(node: unknown, document: Document): unknown {
  if (isAlias(node)) return typedValue(node.resolve(document), document);
  if (isScalar(node)) return node.value === null ? '' : (node.source ?? String(node.value));
  if (isSeq(node)) return node.items.map((item) => typedValue(item, document));
  if (isMap(node)) {
    return Object.fromEntries(
      node.items.map(({ key, value }) => [String(typedValue(key, document)), typedValue(value, document)]),
    );
  }
  return '';
}
