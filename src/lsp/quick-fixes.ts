import { posix } from 'node:path';
import { CodeActionKind, TextEdit, type CodeAction, type Range } from 'vscode-languageserver';
import type { MarkdownDocument } from '../model/document.ts';
import type { Finding } from '../model/finding.ts';
import { closest } from '../model/text.ts';
import { lineOf } from '../validate/lines.ts';
import { quoted } from '../validate/wording.ts';
import { editorDiagnostic, rangeOfFinding } from './diagnostics.ts';
import { editorPosition, rangeOf, touches, type OpenFile } from './places.ts';

const WORD = /[\p{L}\p{N}._-]+/gu;

interface Fix {
  title: string;
  edit: TextEdit;
  isPreferred?: boolean;
}

/** For the findings on the lines of `range`. Editing a vendored file would break its lock, so it gets none. */
export function quickFixes(
  { skill, file }: OpenFile,
  findings: Finding[],
  uri: string,
  range: Range,
): CodeAction[] {
  const { document } = file;
  if (!document || skill.layer === 'base') return [];
  const lines = { start: { ...range.start, character: 0 }, end: { ...range.end, character: Infinity } };
  return findings
    .filter((finding) => finding.location === file.location && touches(rangeOfFinding(finding), lines))
    .flatMap((finding) =>
      [replacing(finding), correcting(finding, document), silencing(finding, document)]
        .filter((fix) => fix !== undefined)
        .map(({ edit, ...fix }) => ({
          ...fix,
          kind: CodeActionKind.QuickFix,
          diagnostics: [editorDiagnostic(finding)],
          edit: { changes: { [uri]: [edit] } },
        })),
    );
}

/** What `validate --fix` would write. A byte order mark has no extent in an editor's text. */
function replacing(finding: Finding): Fix | undefined {
  const { replacement, end } = finding;
  if (replacement === undefined || !end) return undefined;
  const title = replacement ? `Change to ${quoted(replacement)}` : 'Remove it';
  return { title, edit: TextEdit.replace(rangeOfFinding(finding), replacement), isPreferred: true };
}

/** Puts the suggestion in place of the word that it corrects: the last, since a link's label comes first. */
function correcting({ suggestion, line, column, end }: Finding, document: MarkdownDocument): Fix | undefined {
  const [meant, ...more] = suggestion?.text.match(WORD) ?? [];
  if (meant === undefined || more.length > 0 || end?.line !== line) return undefined;
  const words = lineOf(document, line)
    .slice(column - 1, end.column - 1)
    .matchAll(WORD);
  const isNear = (word: string) =>
    closest(word, [meant]) || posix.parse(word).name === posix.parse(meant).name;
  const typed = [...words].findLast(([word]) => word !== meant && isNear(word));
  if (!typed) return undefined;
  const at = (offset: number) => editorPosition({ line, column: column + typed.index + offset });
  return {
    title: `Change ${quoted(typed[0])} to ${quoted(meant)}`,
    edit: TextEdit.replace({ start: at(0), end: at(typed[0].length) }, meant),
  };
}

/** Right under the frontmatter, since a comment inside a table or a code block would not count. */
function silencing({ rule, severity }: Finding, document: MarkdownDocument): Fix | undefined {
  const { bodyStart, frontmatter, text, problem } = document;
  const isSound = !problem && frontmatter.problems.every(({ kind }) => kind === 'missing');
  if (severity === 'error' || !isSound) return undefined;
  const lineBreak = bodyStart === 0 || text[bodyStart - 1] === '\n' ? '' : '\n';
  return {
    title: `Turn off ${rule} in this file`,
    edit: TextEdit.replace(
      rangeOf(document, { start: bodyStart, end: bodyStart }),
      `${lineBreak}<!-- skillsite-disable ${rule} -->\n`,
    ),
  };
}
