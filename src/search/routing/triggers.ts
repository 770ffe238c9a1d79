import { once } from '../../model/lazy.ts';
import type { IndexedSkill } from '../search-index.ts';
import { isGeneric } from '../vocabulary/generic-words.ts';
import { fold, isUnspaced, runsOf, termOf, termsOf } from '../words.ts';

/** An apostrophe within a word, as in "it's", neither opens nor closes a quotation. */
const QUOTATION =
  /["“]([^"“”]{2,120})["”]|[「『]([^」』]{2,60})[」』]|(?<![\p{L}\p{N}])['‘]((?:[^'‘’]|(?<=\p{L})['’](?=\p{L})){2,120})['’](?![\p{L}\p{N}])/gu;
/** Words that tell what a user does, after which a quotation is something that a user says. */
const LEAD_IN =
  /\b(?:when(?:ever)?|if|says?|asks?|asked|asking|mentions?|types?|trigger\w*|activat\w+|phrases?|requests?|keywords?|use (?:for|on))\b|用户|触发|提到|说/i;
/** A sentence that sends its quotations to another skill, as "For 'pricing', see pricing-strategy" does. */
const ELSEWHERE = /\binstead\b|[,;—] ?(?:see|use|prefer) /i;
const SENTENCE_END = /[.!?]\s|。/;
const PLACEHOLDER = /\[[^\]]*\]|<[^>]*>|\{[^}]*\}|\.{3}|…|(?<![\w+#-])[XYZ](?![\w+#-])/;
/** Between the parts of a trigger that has a placeholder. */
const GAP = '*';

/** The phrases that a description quotes as what a user would say, as `triggerText` writes them. */
function triggersIn(description: string): string[] {
  const quotations: string[] = [];
  // The quotations are taken out first, since one may hold the end of a sentence.
  const outline = description.replace(QUOTATION, (_, ...texts: (string | undefined)[]) => {
    const text = texts[0] ?? texts[1] ?? texts[2] ?? '';
    return `\0${quotations.push(text) - 1}\0${text.endsWith('.') && !text.endsWith('..') ? '.' : ''}`;
  });
  const triggers = outline.split(SENTENCE_END).flatMap((sentence) => {
    const start = sentence.search(LEAD_IN);
    if (start === -1 || ELSEWHERE.test(sentence.slice(start))) return [];
    const pieces = sentence.slice(start).split('\0');
    return pieces.flatMap((piece, at) =>
      at % 2 === 1 && !/\bnot (?:for |on )?$/i.test(pieces[at - 1] ?? '')
        ? (quotations[Number(piece)] ?? [])
        : [],
    );
  });
  // "Fix this" is part of requests on any subject.
  const telling = triggers.filter((text) => {
    const terms = termsOf(text.split(PLACEHOLDER).join(' '));
    return terms.length > 1 || !terms.every(isGeneric);
  });
  const keyOf = (text: string) => text.split(PLACEHOLDER).map(triggerText).filter(Boolean).join(GAP);
  return [...new Set(telling.map(keyOf))];
}

/** Every word's stem, or every character of a script without spaces, joined by spaces. */
function triggerText(text: string): string {
  return runsOf(text)
    .map(fold)
    .flatMap((word) => (isUnspaced(word) ? Array.from(word) : termOf(word)))
    .join(' ');
}

/**
 * Gives the slugs of the skills whose trigger a request holds. A trigger within a longer one does not count, so "write
 * a cold email" beats "cold email". A skill that claims the same words without quotes is given too: quoting "bounded
 * context" does not take the subject from the skills that are about it.
 */
export function triggerFinder(skills: readonly IndexedSkill[]) {
  const triggers = new Map<string, string[]>();
  for (const { slug, description } of skills) {
    for (const trigger of triggersIn(description))
      triggers.set(trigger, [...(triggers.get(trigger) ?? []), slug]);
  }
  const claims = once(() =>
    skills.map(({ slug, name, description }) => {
      const sentences = description.replace(QUOTATION, ' ').split(SENTENCE_END);
      return {
        slug,
        text: ` ${triggerText([name, ...sentences.filter((text) => !ELSEWHERE.test(text))].join(' '))} `,
      };
    }),
  );
  function skillsFor(trigger: string): string[] {
    const claiming = claims().flatMap(({ slug, text }) => (holds(text, trigger) ? slug : []));
    const slugs = new Set([...(triggers.get(trigger) ?? []), ...claiming]);
    // One word that several skills have is a subject of the library, and no trigger.
    return /[ *]/.test(trigger) || slugs.size === 1 ? [...slugs] : [];
  }
  return (request: string): Set<string> => {
    const text = ` ${triggerText(request)} `;
    const held = [...triggers.keys()].filter((trigger) => holds(text, trigger));
    const longest = held.filter(
      (trigger) => !held.some((other) => other !== trigger && holds(` ${other} `, trigger)),
    );
    return new Set(longest.flatMap(skillsFor));
  };
}

function holds(text: string, trigger: string): boolean {
  let from = 0;
  return trigger.split(GAP).every((part) => {
    const at = text.indexOf(` ${part} `, from);
    from = at + part.length + 1;
    return at !== -1;
  });
}
