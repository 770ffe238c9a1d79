import type { Config } from '../../model/config.ts';
import { SKELETON_SECTIONS } from '../../model/presets.ts';
import type { MarkdownDocument } from '../../model/document.ts';
import type { Span } from '../../model/position.ts';
import type { Section } from '../../model/skill.ts';

const BUILT_IN_ALIASES: [kind: string, pattern: RegExp][] = [
  ['When to use', /^when to use\b/],
  ['Preflight', /^pre-?flight\b/],
  ['Procedure', /^(workflow$|(step|part) \d)/],
  ['Done', /^(done when|definition of done)$/],
];

/** Drops what decorates a title: an emoji or number before it, and a colon, dash or bracket and all after. */
function bareTitle(heading: string): string {
  // Some emoji, such as ℹ️, count as letters.
  const plain = heading.slice(0, 200).replace(/\p{Extended_Pictographic}|^:[\w+-]+:/gu, ' ');
  const words = plain.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
  const [title = ''] = words.replace(/^\P{L}*(([a-z]|[ivx]+)[.)] )?/u, '').split(/[:(—–]| -+ /);
  return title.replace(/[^\p{L}\p{N}]+$/u, '');
}

/** Returns a function that gives the skeleton's title for a heading, if it is one of its sections. */
export function sectionNamer({
  sections,
  aliases,
}: Config['skeleton']): (heading: string) => string | undefined {
  const kinds = new Map([...sections, ...SKELETON_SECTIONS].map((title) => [bareTitle(title), title]));
  for (const [title, others] of Object.entries(aliases)) {
    for (const other of others) kinds.set(bareTitle(other), kinds.get(bareTitle(title)) ?? title);
  }
  return (heading) => {
    const title = bareTitle(heading);
    return kinds.get(title) ?? BUILT_IN_ALIASES.find(([, pattern]) => pattern.test(title))?.[0];
  };
}

/** Splits at second-level headings, and at first-level ones other than the title. */
export function findSections(
  document: MarkdownDocument,
  kindOf: (heading: string) => string | undefined,
): Section[] {
  const headings = document.headings.filter((heading) => heading.topLevel && heading.depth <= 2);
  const [first, second] = headings;
  const hasNoTitle = first && second?.depth === 1 && kindOf(first.text) && kindOf(second.text);
  if (first?.depth === 1 && !hasNoTitle) headings.shift();
  return headings.map((heading, index) => ({
    kind: kindOf(heading.text),
    heading,
    start: heading.start,
    end: headings[index + 1]?.start ?? document.text.length,
  }));
}

export function findBoundary({ blocks, text }: MarkdownDocument): Span | undefined {
  const index = blocks.findIndex(
    ({ type, start }) =>
      type === 'paragraph' && /^[*_]*not this skill[*_]*\s*[:.—–-]/i.test(text.slice(start, start + 30)),
  );
  const [paragraph, next] = [blocks[index], blocks[index + 1]];
  return paragraph && { start: paragraph.start, end: next?.type === 'list' ? next.end : paragraph.end };
}
