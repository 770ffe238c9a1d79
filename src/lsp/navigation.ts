import { MarkupKind, type Hover, type Location, type Position } from 'vscode-languageserver';
import type { Link, Skill } from '../model/skill.ts';
import { formatBytes, formatCount, printable } from '../model/text.ts';
import { estimateTokens, tokenCost } from '../model/tokens.ts';
import { rangeOf, touches, type OpenFile } from './places.ts';

const TOP = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** The innermost, since an image may lie inside a link. */
function linkAt({ file: { document, links } }: OpenFile, position: Position): Link | undefined {
  return (
    document && links.findLast((link) => touches(rangeOf(document, link), { start: position, end: position }))
  );
}

/** The skill, file or heading that the text under the cursor leads to. */
export function definitionAt(open: OpenFile, position: Position): Location | undefined {
  const target = linkAt(open, position)?.target;
  if (target?.kind === 'repository' && open.library.locations.has(target.location)) {
    return { uri: open.uriOf(target.location), range: TOP };
  }
  if (target?.kind !== 'file') return undefined;
  const { document, location } = target.file;
  const heading = document?.headings.find(({ anchor }) => anchor === target.anchor);
  return { uri: open.uriOf(location), range: document && heading ? rangeOf(document, heading) : TOP };
}

/** Plain text, so that a description can put no link or image in the editor. */
export function hoverAt(open: OpenFile, position: Position): Hover | undefined {
  const text = textAt(open, position);
  return text === undefined
    ? undefined
    : { contents: { kind: MarkupKind.PlainText, value: printable(text) } };
}

function textAt(open: OpenFile, position: Position): string | undefined {
  const { document } = open.skill.entry;
  const name = open.file === open.skill.entry && document.frontmatter.fields.get('name');
  if (name && rangeOf(document, name.key).start.line === position.line) return describeSkill(open.skill);

  const target = linkAt(open, position)?.target;
  if (target?.kind !== 'file') return undefined;
  const { skill, file } = target;
  if (file === skill.entry) return describeSkill(skill);
  const cost = file.document && `about ${formatCount(estimateTokens(file.document.text))} tokens when read`;
  return `${file.path}, a file of ${skill.name}: ${cost ?? formatBytes(file.size)}.`;
}

function describeSkill(skill: Skill): string {
  const { always, onUse, onDemand } = tokenCost(skill);
  const cost = `Estimated tokens: ${formatCount(always)} in every conversation, ${formatCount(onUse)} when used, and ${formatCount(onDemand)} in supporting files.`;
  return [skill.name, skill.description, cost].filter(Boolean).join('\n\n');
}
