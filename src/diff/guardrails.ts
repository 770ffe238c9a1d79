import { stemmer } from 'stemmer';
import { forbiddenPartOf, isProhibition } from '../markdown/prohibition.ts';
import { contains } from '../model/position.ts';
import { isMarkdownFile, type Skill } from '../model/skill.ts';
import type { Change } from './library-diff.ts';
import { pairAlike } from './pairing.ts';
import { plain, statementsOf } from './statements.ts';

/** The help text of a flag or a setting, such as "`--quiet`: Do not show progress". */
const OPTION_HELP =
  /^[|\s*]*`?--?[a-z][\w-]*[^:|—–]{0,60}?(:|\||—|–| - | {2}|`\*{0,2} +(?=\p{Lu}))|^\| *`[^`]+` *\|/u;
/** A sentence that has taken the place of a prohibition holds back too if it has any of these. */
const HOLDS_BACK =
  /\b(no|not|never|avoid|without|only|omit|skip|instead|rather|before|until|out of|stop)\b|n['’]t\b|[不勿禁]/i;
const FILLER = new Set(
  'a an the this that these those it its them to of in on at for from into with by as and or is are be when if you your just like such any do not never'.split(
    ' ',
  ),
);

/** What a skill's Markdown says, each by a key that wrapping, emphasis and moving do not change. */
interface Said {
  /** The items of its Guardrails section. */
  guardrails: Map<string, string>;
  prohibitions: Map<string, string>;
  /** Every sentence. */
  statements: Map<string, string>;
  /** Whether a broken fence makes prose read as code, and code as prose. */
  isMisread: boolean;
}

/** The items of the Guardrails section that were removed, reworded or added, and the other prohibitions that are gone. */
export function guardrailChanges(before: Skill, after: Skill): Change[] {
  const [earlier, later] = [saidBy(before), saidBy(after)];
  const isMisread = earlier.isMisread || later.isMisread;
  const only = (side: Map<string, string>, ...others: Map<string, string>[]) =>
    [...side].flatMap(([key, text]) => (others.some((other) => other.has(key)) ? [] : [text]));
  const lackedBy = (other: Said, side: Said) =>
    only(side.guardrails, other.guardrails, other.prohibitions, ...(isMisread ? [other.statements] : []));
  const [removed, added] = [lackedBy(later, earlier), lackedBy(earlier, later)];
  const reworded = pairAlike(
    removed,
    added,
    (text) => new Map(wordsOf(text).map((word) => [word, word.length])),
  );
  const rewordings = new Set(reworded.values());
  const missing = only(
    earlier.prohibitions,
    later.prohibitions,
    later.guardrails,
    ...(isMisread ? [later.statements] : []),
  );
  const gone = missing.length > 0 ? missing.filter(goneFrom(later, earlier)) : [];
  return [
    ...[...removed, ...gone].map((text): Change =>
      reworded.has(text)
        ? { kind: 'guardrail-changed', before: text, after: reworded.get(text) }
        : { kind: 'guardrail-removed', before: text },
    ),
    ...added
      .filter((text) => !rewordings.has(text))
      .map((text): Change => ({ kind: 'guardrail-added', after: text })),
  ];
}

/** A prohibition is only reworded while a new statement speaks of most of what it forbade, unless that now asks for it. */
function goneFrom(later: Said, earlier: Said): (prohibition: string) => boolean {
  const holders = new Map<string, { text: string; isNew: boolean }[]>();
  for (const [key, text] of later.statements) {
    const statement = { text, isNew: !earlier.statements.has(key) };
    for (const stem of stemsOf(text))
      holders
        .set(stem, holders.get(stem) ?? [])
        .get(stem)
        ?.push(statement);
  }
  return (prohibition) => {
    const stems = stemsOf(forbiddenPartOf(plain(prohibition)));
    const shared = new Map<{ text: string; isNew: boolean }, number>();
    for (const stem of stems)
      for (const statement of holders.get(stem)?.slice(0, 200) ?? [])
        shared.set(statement, (shared.get(statement) ?? 0) + 1);
    return ![...shared].some(([{ text, isNew }, count]) => {
      const holdsBack = HOLDS_BACK.test(text);
      // What stayed as it was has to say it all: "Never push to main" does not live on in "Never push to release".
      if (count === stems.length) return holdsBack;
      const share = count / stems.length;
      return isNew && count >= 2 && (holdsBack ? share >= 0.3 : share >= 0.5 && share < 0.8);
    });
  };
}

function saidBy(skill: Skill): Said {
  const sections = skill.sections.filter(({ kind }) => kind === 'Guardrails');
  const said: Said = {
    guardrails: new Map(),
    prohibitions: new Map(),
    statements: new Map(),
    isMisread: false,
  };
  for (const file of skill.files.filter(isMarkdownFile)) {
    const { fences } = file.document;
    said.isMisread ||= fences.some(({ fault }) => fault);
    for (const { text, start, isListed } of statementsOf(file.document)) {
      const sentences = isListed ? [text] : sentencesOf(text);
      for (const sentence of sentences) said.statements.set(keyOf(sentence), sentence);
      if (file === skill.entry && sections.some(({ heading, end }) => heading.end <= start && start < end)) {
        said.guardrails.set(keyOf(text), text);
        continue;
      }
      const found = isListed
        ? sentences
        : OPTION_HELP.test(text)
          ? []
          : sentences.filter((one) => isProhibition(plain(one)) && !one.endsWith(':'));
      if (found.length > 0 && !fences.some((fence) => contains(fence, start)))
        for (const sentence of found) said.prohibitions.set(keyOf(sentence), sentence);
    }
  }
  return said;
}

const sentencesOf = (text: string) => text.split(/(?<=[.!?]) (?=\P{Ll})|(?<=[。！？])/u);

function keyOf(text: string): string {
  return text
    .replace(
      /(?<![\w*])(\*{1,3}|_{1,3})(?=\p{L})|(?<=[\p{L}.:!])(\*{1,3}|_{1,3})(?![\w*])|[\s`]|[.。]$/gu,
      '',
    )
    .toLowerCase();
}

const wordsOf = (text: string) =>
  text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];

const stemsOf = (text: string) => [
  ...new Set(
    wordsOf(text)
      .filter((word) => !FILLER.has(word))
      .map(stemmer),
  ),
];
