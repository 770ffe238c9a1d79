import { isProhibition } from '../markdown/prohibition.ts';
import { contains } from '../model/position.ts';
import { isMarkdownFile, type Skill, type SkillFile } from '../model/skill.ts';
import type { Change } from './library-diff.ts';
import { pairAlike } from './similarity.ts';
import { plain, statementsOf } from './statements.ts';

/** The help text of a flag or a setting, such as "`--quiet`: Do not show progress". */
const OPTION_HELP =
  /^[|\s*]*`?--?[a-z][\w-]*[^:|—–]{0,60}?(:|\||—|–| - | {2}|`\*{0,2} +(?=\p{Lu}))|^\| *`[^`]+` *\|/u;

/** Guardrails removed, reworded and added. One that is only wrapped, emphasised or moved has not changed. */
export function guardrailChanges(before: Skill, after: Skill): Change[] {
  const [earlier, later] = [guardrailsOf(before), guardrailsOf(after)];
  const only = (side: Map<string, string>, other: Map<string, string>) =>
    [...side].flatMap(([key, text]) => (other.has(key) ? [] : [text]));
  const [removed, added] = [
    only(earlier, new Map([...later, ...misread(after, before)])),
    only(later, new Map([...earlier, ...misread(before, after)])),
  ];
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
    for (const { text, start, isListed } of statementsOf(file.document)) {
      const inSection =
        file === skill.entry && sections.some(({ heading, end }) => heading.end <= start && start < end);
      const found =
        inSection || isListed
          ? [text]
          : OPTION_HELP.test(text)
            ? []
            : sentencesOf(text).filter((sentence) => isProhibition(plain(sentence)));
      if (found.length === 0 || (!inSection && fences.some((fence) => contains(fence, start)))) continue;
      for (const sentence of found) guardrails.set(keyOf(sentence), sentence);
    }
  }
  return guardrails;
}

/** After a broken fence, prose reads as code and code as prose, so words that are still there have not gone. */
function misread(skill: Skill, other: Skill): [string, string][] {
  const isBroken = ({ document }: SkillFile) => document?.fences.some(({ fault }) => fault);
  const broken = new Set([...skill.files, ...other.files].filter(isBroken).map(({ path }) => path));
  return skill.files
    .filter(({ path }) => broken.has(path))
    .flatMap(({ document }) => (document ? statementsOf(document) : []))
    .flatMap(({ text }) => [text, ...sentencesOf(text)])
    .map((text) => [keyOf(text), text]);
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

function wordsOf(text: string): Map<string, number> {
  const words = text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return new Map(words.map((word) => [word, word.length]));
}
