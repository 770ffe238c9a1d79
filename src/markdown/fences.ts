import type { Code } from 'mdast';
import type { FenceFault } from '../model/document.ts';
import { spanOf } from './tree.ts';

/** Why a fence does not end where its author meant it to. An indented code block has no fault. */
export function fenceFault(node: Code, text: string): FenceFault | undefined {
  const { start, end } = spanOf(node);
  const lines = text.slice(start, end).split('\n');
  const content = node.value === '' ? [] : node.value.split('\n');
  const [marker] = /^(`{3,}|~{3,})/.exec(lines[0]?.trimStart() ?? '') ?? [];
  if (marker === undefined || lines.length <= content.length) return undefined;

  const last = lines.at(-1)?.replace(/^[\s>]+/, '') ?? '';
  if (lines.length < content.length + 2 || !last.startsWith(marker)) {
    const more = /\S/g;
    more.lastIndex = end;
    const next = more.exec(text);
    return next ? { kind: 'broken', at: next.index } : { kind: 'unclosed', at: end };
  }
  if (!node.value.includes(marker)) return undefined;
  const inner = content.findIndex(
    (line) => /^ {0,3}(`{3,}|~{3,})\w[^`]*$/.test(line) && line.trimStart().startsWith(marker),
  );
  if (inner === -1) return undefined;
  return { kind: 'interrupted', at: start + lines.slice(0, inner + 1).join('\n').length + 1 };
}
