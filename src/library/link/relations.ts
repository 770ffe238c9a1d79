import { quotableText } from '../../markdown/strip-markup.ts';
import type { MarkdownDocument, Reference } from '../../model/document.ts';
import { oncePer } from '../../model/lazy.ts';
import { contains } from '../../model/position.ts';
import type { Relation, Skill } from '../../model/skill.ts';
import { compareText, truncate } from '../../model/text.ts';

const STRONGEST_FIRST: Relation['kind'][] = ['parent', 'child', 'defers-to', 'names', 'named-by'];
const strength = (relation: Relation) => STRONGEST_FIRST.indexOf(relation.kind);

/** Each skill's relations, from resolved links and from nesting. */
export function relationsAmong(skills: Skill[]): Map<Skill, Relation[]> {
  const relations = new Map(skills.map((skill) => [skill, new Map<Skill, Relation>()]));
  function relate(from: Skill, relation: Relation): void {
    const known = relations.get(from)?.get(relation.skill);
    const [kept, other] =
      known && strength(known) <= strength(relation) ? [known, relation] : [relation, known];
    relations.get(from)?.set(relation.skill, { ...kept, sentence: kept.sentence ?? other?.sentence });
  }

  for (const skill of skills) {
    if (skill.parent) {
      relate(skill, { kind: 'parent', skill: skill.parent });
      relate(skill.parent, { kind: 'child', skill });
    }
    const seen = new Set<string>();
    for (const file of new Set([skill.entry, ...skill.files])) {
      for (const link of file.links) {
        if (!('skill' in link.target) || link.target.skill === skill) continue;
        const isBoundary = file === skill.entry && skill.boundary && contains(skill.boundary, link.start);
        const kind = isBoundary ? 'defers-to' : 'names';
        if (seen.has(`${kind} ${link.target.skill.slug}`)) continue;
        seen.add(`${kind} ${link.target.skill.slug}`);
        const sentence = file.document && sentenceOf(link, file.document);
        relate(skill, { kind, skill: link.target.skill, sentence });
        relate(link.target.skill, { kind: 'named-by', skill, sentence });
      }
    }
  }
  const inOrder = (left: Relation, right: Relation) =>
    strength(left) - strength(right) || compareText(left.skill.slug, right.skill.slug);
  return new Map(Array.from(relations, ([skill, found]) => [skill, [...found.values()].sort(inOrder)]));
}

/** By the reference's span. A document outlives the snapshots that share it, and so do its sentences. */
const sentencesIn = oncePer<MarkdownDocument, Map<string, string>>(() => new Map());

function sentenceOf(reference: Reference, document: MarkdownDocument): string {
  const [known, span] = [sentencesIn(document), `${reference.start} ${reference.end}`];
  if (!known.has(span)) known.set(span, sentenceAround(reference, document.text));
  return known.get(span) ?? '';
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?][*_]*\s+|[。！？]/;

function sentenceAround({ start, end, context }: Reference, text: string): string {
  const before =
    text
      .slice(Math.max(context.start, start - 600), start)
      .split(SENTENCE_END)
      .at(-1) ?? '';
  const rest = text.slice(end, Math.min(context.end, end + 600));
  const stop = SENTENCE_END.exec(rest);
  const after = stop ? rest.slice(0, stop.index + 1) : rest;
  const lead = quotableText(before);
  const shortLead = lead.length > 160 ? `…${lead.slice(-160).replace(/^\S*\s/, '')}` : lead;
  const sentence = shortLead + quotableText(text.slice(start, end).slice(0, 600) + after);
  return truncate(sentence.replace(/^[\s|#]+|[\s|]+$/g, '').replaceAll(' | ', ' · '), 280);
}
