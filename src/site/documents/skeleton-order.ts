import type { RootContent, Heading } from 'mdast';
import { tokenizeHtml } from '../../markdown/html/tokens.ts';
import { spanOf, plainText } from '../../markdown/tree.ts';
import { contains, type Span } from '../../model/position.ts';
import type { Skill } from '../../model/skill.ts';
import { escapeHtml, slugify } from '../../model/text.ts';
import type { BlockRenderer, BlockStyle } from '../../markdown/html/block-renderer.ts';
import { anchorLink, attribute } from '../../markdown/html/link-tags.ts';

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
const BOUNDARY = 'Boundary';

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

interface Part {
  title: string;
  /** The kind of section that fills it. */
  kind: string;
  lists?: BlockStyle['lists'];
}

const REACH: Part = { title: 'When to reach for it', kind: 'When to use' };
const STOPS: Part = { title: 'Where it stops', kind: BOUNDARY };
const WORKS: Part = { title: 'How it works', kind: 'Procedure' };
const PARTS: Part[] = [
  REACH,
  STOPS,
  WORKS,
  { title: 'What it checks first', kind: 'Preflight' },
  { title: 'What it owns', kind: 'Owns' },
  { title: 'Guardrails', kind: 'Guardrails', lists: 'guardrails' },
  { title: 'Done when', kind: 'Done', lists: 'checklist' },
];

const WHEN_NOT = /^(\d+-)?(when-not-to|(do-not|don-t|never)-use|not-this-skill|when-to-(skip|avoid))(-|$)/;

/** Undefined for a skill that is shown as written. */
export function skeletonLayoutOf({
  sections,
  boundary,
  whenToUse,
  entry,
}: Skill): SkeletonLayout | undefined {
  const has = (wanted: string) => sections.some(({ kind }) => kind === wanted);
  if (!['When to use', 'Guardrails', 'Done'].every(has)) return undefined;
  const next = boundary && entry.document.blocks.find(({ start }) => start >= boundary.end);
  return {
    sections: sections.map(({ kind, heading, start, end }) => ({
      kind: WHEN_NOT.test(slugify(heading.text)) ? STOPS.kind : kind,
      start,
      end,
    })),
    boundary: boundary && next?.type === 'table' ? { start: boundary.start, end: next.end } : boundary,
    whenToUse,
  };
}

/** Every node is rendered once: in the intro, or in one part. */
export function renderInSkeletonOrder(
  nodes: RootContent[],
  layout: SkeletonLayout,
  renderer: BlockRenderer,
): string {
  const { intro, runs } = runsOf(nodes, layout);
  const partOf = ({ kind }: Run) => PARTS.find((part) => part.kind === kind) ?? WORKS;

  function renderPart(part: Part): string {
    // In the order that they were written, since a section between two steps is a step too.
    const own = runs.filter((run) => partOf(run) === part);
    const first = own[0]?.nodes[0];
    if (!first) return '';
    const label = own[0]?.kind === part.kind && isMereLabel(first, part) ? first : undefined;
    const html = [
      partHeading(part, label, renderer),
      part === REACH && layout.whenToUse ? `<p>${escapeHtml(layout.whenToUse)}</p>` : '',
      ...own.map(({ kind, nodes }) => {
        if (kind !== part.kind) return renderer.render(nodes, { headingLevel: 3 });
        const shown = nodes.filter((node) => node !== label);
        const content = renderer.render(shown, { headingLevel: 3, lists: part.lists });
        return `<div class="${slugify(part.kind)}">${content}</div>`;
      }),
    ];
    return `<section class="part">${html.join('')}</section>`;
  }

  return renderer.render(intro, { headingLevel: 2 }) + PARTS.map(renderPart).join('');
}

/** A heading that says no more than the part's title. Any other stays a heading, beneath that title. */
function isMereLabel(node: RootContent | undefined, { kind }: Part): node is Heading {
  if (node?.type !== 'heading') return false;
  const words = slugify(plainText(node))
    .replace(/^\d+-/, '')
    .replace(/-(this-skill|when)$/, '');
  return words === slugify(kind) || words === 'workflow';
}

function partHeading({ title }: Part, label: Heading | undefined, renderer: BlockRenderer): string {
  const id = label?.data?.anchor || `part.${slugify(title)}`;
  renderer.outline.push({ level: 2, id, text: title });
  const isSame = !label || plainText(label) === title;
  const written = isSame ? '' : `<span class="written-as">${renderer.inline.render(label.children)}</span>`;
  return `<div class="part-head"><h2${attribute('id', id)}>${title}${anchorLink(id)}</h2>${written}</div>`;
}
