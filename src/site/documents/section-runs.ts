import type { RootContent } from 'mdast';
import { tokenizeHtml } from '../../markdown/html/tokens.ts';
import { spanOf } from '../../markdown/tree.ts';
import { contains, type Span } from '../../model/position.ts';

export interface SkeletonLayout {
  sections: (Span & { kind?: string })[];
  boundary?: Span;
  whenToUse?: string;
}

/** Blocks that stay together on a page. */
export interface Run {
  kind?: string;
  nodes: RootContent[];
}

/** The kind of run that says when not to use the skill. */
export const BOUNDARY = 'Boundary';

/** Puts each block in the intro or in one run. The runs are in the order that they were written. */
export function runsOf(nodes: RootContent[], layout: SkeletonLayout): { intro: RootContent[]; runs: Run[] } {
  const intro: Run = { nodes: [] };
  const boundary: Run = { kind: BOUNDARY, nodes: [] };
  const sections = layout.sections.map(({ kind }): Run => ({ kind, nodes: [] }));
  const runs = new Set<Run>();
  const folded = insideDetails(nodes);
  let [run, current] = [intro, -1];
  for (const node of nodes) {
    const { start } = spanOf(node);
    // A heading inside `<details>` starts no section, or the tags would end up in different parts.
    if (!folded.has(node)) {
      const before = current;
      while (start >= (layout.sections[current + 1]?.start ?? Infinity)) current++;
      if (current !== before && layout.sections[current]?.start !== start) sections[current] = run;
      run = layout.boundary && contains(layout.boundary, start) ? boundary : (sections[current] ?? intro);
    }
    run.nodes.push(node);
    if (run !== intro) runs.add(run);
  }
  return { intro: intro.nodes, runs: [...runs] };
}

/** The blocks after an opening `<details>`, up to the one that closes it. */
function insideDetails(nodes: RootContent[]): Set<RootContent> {
  const inside = new Set<RootContent>();
  const opened: number[] = [];
  const closedAt = new Map<number, number>();
  for (const [index, node] of nodes.entries()) {
    for (const { kind, name } of node.type === 'html' ? tokenizeHtml(node.value) : []) {
      if (name !== 'details') continue;
      if (kind === 'open') opened.push(index);
      else closedAt.set(opened.pop() ?? index, index);
    }
  }
  let until = -1;
  for (const [index, node] of nodes.entries()) {
    if (index <= until) inside.add(node);
    until = Math.max(until, closedAt.get(index) ?? -1);
  }
  return inside;
}
