import type { Heading, RootContent } from 'mdast';
import { plainText, spanOf } from '../../markdown/tree.ts';
import { contains, type Span } from '../../model/position.ts';
import type { Skill } from '../../model/skill.ts';
import { escapeHtml, slugify } from '../../model/text.ts';
import { anchorLink, type BlockRenderer, type BlockStyle } from '../../markdown/html/block-renderer.ts';
import { attribute } from '../../markdown/html/link-tags.ts';

export interface SkeletonLayout {
  sections: (Span & { kind?: string })[];
  boundary?: Span;
  whenToUse?: string;
}

interface Part {
  title: string;
  /** The kind of section that fills it. */
  kind?: string;
  lists?: BlockStyle['lists'];
}

const REACH: Part = { title: 'When to reach for it', kind: 'When to use' };
const STOPS: Part = { title: 'Where it stops' };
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

/** Undefined for a skill that is shown as written. */
export function skeletonLayoutOf({ sections, boundary, whenToUse }: Skill): SkeletonLayout | undefined {
  const has = (wanted: string) => sections.some(({ kind }) => kind === wanted);
  if (!['When to use', 'Guardrails', 'Done'].every(has)) return undefined;
  return { sections: sections.map(({ kind, start, end }) => ({ kind, start, end })), boundary, whenToUse };
}

/** Every node is rendered once: in the intro, or in one part. */
export function renderInSkeletonOrder(
  nodes: RootContent[],
  layout: SkeletonLayout,
  renderer: BlockRenderer,
): string {
  const intro: RootContent[] = [];
  const boundary: RootContent[] = [];
  const sections = layout.sections.map((section) => ({ ...section, nodes: [] as RootContent[] }));
  let current = -1;
  for (const node of nodes) {
    const { start } = spanOf(node);
    while (start >= (sections[current + 1]?.start ?? Infinity)) current++;
    const inBoundary = layout.boundary && contains(layout.boundary, start);
    (inBoundary ? boundary : (sections[current]?.nodes ?? intro)).push(node);
  }
  const unnamed = sections.filter(({ kind }) => !kind || !PARTS.some((part) => part.kind === kind));

  function renderPart(part: Part): string {
    const own =
      part === STOPS ? [boundary] : sections.filter(({ kind }) => kind === part.kind).map((s) => s.nodes);
    const others = part === WORKS ? unnamed.map((section) => section.nodes) : [];
    if (![...own, ...others].some((run) => run.length > 0)) return '';
    const [first] = own[0] ?? [];
    const label = isMereLabel(first, part) ? first : undefined;
    const html = [
      partHeading(part, label, renderer),
      part === REACH && layout.whenToUse ? `<p>${escapeHtml(layout.whenToUse)}</p>` : '',
      ...own.map((run) => {
        const content = renderer.render(run[0] === label ? run.slice(1) : run, {
          headingLevel: 3,
          lists: part.lists,
        });
        return `<div class="${slugify(part.kind ?? 'boundary')}">${content}</div>`;
      }),
      ...others.map((run) => renderer.render(run, { headingLevel: 3 })),
    ];
    return `<section class="part">${html.join('')}</section>`;
  }

  return renderer.render(intro, { headingLevel: 2 }) + PARTS.map(renderPart).join('');
}

/** A heading that says no more than the part's title. Any other stays a heading, beneath that title. */
function isMereLabel(node: RootContent | undefined, { kind = '' }: Part): node is Heading {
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
