import type { MarkdownDocument } from '../model/document.ts';
import { contains } from '../model/position.ts';
import { isMarkdownFile, type Skill } from '../model/skill.ts';
import type { Change } from './library-diff.ts';
import { pairAlike } from './similarity.ts';

/** An order not to do something. "These flags do not exist" is none. */
const PROHIBITION =
  /(^|[,;:—–(] ?|\b(but|and|so|please) )(never|do not|don['’]t)\b|\b(must|shall|should) ?(not|never|n['’]t)\b|禁止|严禁|切勿|不要|不得/i;
const SHOUTED_PROHIBITION = /\b(NEVER|DO NOT)\b/;
const OPENS_STATEMENT = /^([-*+] |\d+[.)] |#{1,6} |\|)/;
const MARKER = /^([-*+]|\d+[.)]|#{1,6}) +(\[[ xX]\] )?/;

/** Guardrails removed, reworded and added. One that is only wrapped, emphasised or moved has not changed. */
export function guardrailChanges(before: Skill, after: Skill): Change[] {
  const [earlier, later] = [guardrailsOf(before), guardrailsOf(after)];
  const only = (side: Map<string, string>, other: Map<string, string>) =>
    [...side].flatMap(([key, text]) => (other.has(key) ? [] : [text]));
  const [removed, added] = [only(earlier, later), only(later, earlier)];
  const reworded = pairAlike(removed, added, wordsOf);
  const rewordings = new Set(reworded.values());
  return [
    ...removed.map((text): Change =>
      reworded.has(text)
        ? { kind: 'guardrail-changed', before: text, after: reworded.get(text) }
        : { kind: 'guardrail-removed', before: text },
    ),
    ...added
      .filter((text) => !rewordings.has(text))
      .map((text): Change => ({ kind: 'guardrail-added', after: text })),
  ];
}

/** All that the Guardrails section says. Few skills have one, so a prohibition anywhere counts too. */
function guardrailsOf(skill: Skill): Map<string, string> {
  const sections = skill.sections.filter(({ kind }) => kind === 'Guardrails');
  const guardrails = new Map<string, string>();
  for (const file of skill.files.filter(isMarkdownFile)) {
    const { fences } = file.document;
    for (const { text, start } of statementsOf(file.document)) {
      const inSection =
        file === skill.entry && sections.some(({ heading, end }) => heading.end <= start && start < end);
      const found = inSection ? [text] : text.split(/(?<=[.!?]) (?=\P{Ll})|(?<=[。！？])/u).filter(forbids);
      if (found.length === 0 || (!inSection && fences.some((fence) => contains(fence, start)))) continue;
      for (const sentence of found) guardrails.set(keyOf(sentence), sentence);
    }
  }
  return guardrails;
}

function forbids(sentence: string): boolean {
  const plain = sentence.replace(/[*_]/g, '').replace(/^\P{L}+/u, '');
  return PROHIBITION.test(plain) || SHOUTED_PROHIBITION.test(plain);
}

/** Each paragraph, list item, heading and table row, on one line. Comments say nothing to a reader. */
function statementsOf({ text, bodyStart, comments }: MarkdownDocument): { text: string; start: number }[] {
  let visible = '';
  for (const { start, end } of comments)
    visible += text.slice(visible.length, start) + ' '.repeat(Math.max(0, end - start));
  visible += text.slice(visible.length);

  const statements = [];
  let open: { text: string; start: number } | undefined;
  for (const { 0: raw, index } of visible.slice(bodyStart).matchAll(/^.*$/gm)) {
    const line = raw.replace(/^[\s>]+/, '').trimEnd();
    if (!/[\p{L}\p{N}]/u.test(line) || /^(```|~~~)/.test(line)) open = undefined;
    else if (open && !OPENS_STATEMENT.test(line)) open.text += ` ${line}`;
    else statements.push((open = { text: line.replace(MARKER, ''), start: bodyStart + index }));
    if (line.startsWith('#')) open = undefined;
  }
  return statements;
}

function keyOf(text: string): string {
  return text
    .replace(
      /(?<![\w*])(\*{1,3}|_{1,3})(?=\p{L})|(?<=[\p{L}.:!])(\*{1,3}|_{1,3})(?![\w*])|[\s`]|[.。]$/gu,
      '',
    )
    .toLowerCase();
}

function wordsOf(text: string): Map<string, number> {
  const words = text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return new Map(words.map((word) => [word, word.length]));
}
