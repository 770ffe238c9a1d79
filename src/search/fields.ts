import type { Span } from '../model/position.ts';
import type { MarkdownFile, Skill, SkillFile } from '../model/skill.ts';
import { STOP_WORDS } from './stop-words.ts';
import { wordsOf } from './words.ts';

/**
 * `weight` is what one use of a word counts for, and `dilution` how far a text longer than the `usual` lessens that.
 * The usual lengths are those of real libraries. A library's own would make each skill's terms depend on the others.
 */
export const FIELDS = {
  name: { weight: 6, dilution: 0.4, usual: 19 },
  description: { weight: 3, dilution: 0.5, usual: 330 },
  labels: { weight: 2, dilution: 0, usual: 20 },
  purpose: { weight: 1, dilution: 0.3, usual: 650 },
  subjects: { weight: 0.7, dilution: 0, usual: 20 },
  headings: { weight: 0.7, dilution: 0.5, usual: 380 },
  prose: { weight: 0.5, dilution: 0.7, usual: 7000 },
  code: { weight: 0.15, dilution: 0.7, usual: 2500 },
  files: { weight: 0.15, dilution: 0.3, usual: 800 },
};

/** All that search reads of a skill. None of it depends on another skill. */
export interface SkillText extends Pick<
  Skill,
  'name' | 'description' | 'whenToUse' | 'tags' | 'category' | 'group' | 'sections' | 'boundary'
> {
  entry: Pick<MarkdownFile, 'path' | 'document'>;
  files: Pick<SkillFile, 'path' | 'document'>[];
}

export type Field = keyof typeof FIELDS;
export type Fields = Partial<Record<Field, string>>;

/** Claude Code cuts a description and its `when_to_use` here. */
const CATALOG_LENGTH = 1536;
const INTRO_LENGTH = 600;
/** A longer text has named its subject by now. */
const FIELD_LENGTH = 50_000;

/** "Not for X" names the very requests that a skill does not want. */
const DISCLAIMER =
  /(?<=^|[.;!?—(] ?|\n)(?:(?:do not|don['’]t|never) (?:use|trigger|invoke|activate)|not (?:for|this skill)\b)(?:[^.\n]|\.(?=\S))*|(?:不适用|不用于|不要用于)[^。\n]*/gi;

/** What an agent shows a model before the skill is used. */
export function catalogFields(skill: Pick<Skill, 'name' | 'description' | 'whenToUse'>): Fields {
  const description = [skill.description, skill.whenToUse].join('\n').slice(0, CATALOG_LENGTH);
  return {
    name: skill.name,
    description: description.replace(DISCLAIMER, ''),
    labels: acronymsIn(skill.name, description).join(' '),
  };
}

export function allFields(skill: SkillText): Fields {
  const { text, headings, fences, bodyStart } = skill.entry.document;
  const catalog = catalogFields(skill);
  const intro = { start: bodyStart, end: bodyStart + INTRO_LENGTH };
  const uses = skill.sections.filter((section) => section.kind === 'When to use');
  const boundary = skill.boundary ? [skill.boundary] : [];
  return {
    ...catalog,
    labels: [catalog.labels, ...skill.tags, skill.category, skill.group].join(' '),
    purpose: clipped(merged([intro, ...uses]).map((span) => textOf(text, span, boundary))),
    headings: clipped(headings.map((heading) => heading.text)),
    prose: clipped([textOf(text, { start: bodyStart, end: text.length }, [...fences, ...boundary])]),
    code: clipped(fences.map(({ start, end }) => text.slice(start, end))),
    files: clipped(
      skill.files
        .filter(({ path }) => path !== skill.entry.path)
        .flatMap(({ path, document }) => [
          path,
          ...(document?.headings ?? []).filter(({ depth }) => depth <= 2).map((heading) => heading.text),
        ]),
    ),
  };
}

/** What a skill says that it is not for. */
export function disclaimerOf({ description, boundary, entry }: SkillText): string {
  const paragraph = boundary ? entry.document.text.slice(boundary.start, boundary.end) : '';
  return clipped([...(description.match(DISCLAIMER) ?? []), paragraph]);
}

/** The initials of a name, and of each title such as "Static Site Generator", where there are three or more. */
function acronymsIn(name: string, description: string): string[] {
  const titles = description.match(/\b[A-Z][a-z]{1,20}(?:[ -][A-Z][a-z]{1,20}){2,5}/g) ?? [];
  return [name, ...titles]
    .map((title) =>
      wordsOf(title)
        .map((word) => word.charAt(0))
        .join(''),
    )
    .filter((initials) => /^[a-z]{3,6}$/.test(initials) && !STOP_WORDS.has(initials));
}

function clipped(texts: string[]): string {
  return texts.join('\n').slice(0, FIELD_LENGTH);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((left, right) => left.start - right.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** The text of `span`, less the `holes`. */
function textOf(text: string, span: Span, holes: Span[]): string {
  const pieces = [];
  let start = span.start;
  for (const hole of merged(holes)) {
    pieces.push(text.slice(start, Math.min(hole.start, span.end)));
    start = Math.max(start, hole.end);
  }
  return [...pieces, text.slice(start, span.end)].join('\n');
}
