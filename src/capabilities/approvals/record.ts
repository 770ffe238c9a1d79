import { isDeepStrictEqual } from 'node:util';
import { applyEdits, findNodeAtLocation, modify, parseTree, type Node } from 'jsonc-parser';
import type { CapabilityKind, Inspection } from '../../model/capability.ts';
import { compareText } from '../../model/text.ts';
import { approvalOf, toApprove } from '../compare.ts';
import { blindSpots, isDeclared } from '../summary.ts';
import { ownValue, type ApprovalEntry, type Approvals } from './format.ts';
import type { Holder } from './gate.ts';

/** A file that was not inspected is recorded only if it is accepted now, or was accepted with this content before. */
export function entryOf(
  inspection: Inspection,
  kinds: CapabilityKind[],
  before: ApprovalEntry | undefined,
  acceptsUninspected: boolean,
): ApprovalEntry {
  const capabilities = toApprove(inspection);
  const accepted = blindSpots(inspection).filter(
    ({ path, digest, reason }) =>
      acceptsUninspected || isDeclared(reason) || ownValue(before?.uninspected, path) === digest,
  );
  const parts = kinds.map((wanted): [string, object] => {
    const found = capabilities.filter(({ kind }) => kind === wanted);
    if (wanted !== 'ships-program') return [wanted, found.map(approvalOf).sort()];
    return [wanted, digestsOf(found.map(({ subject, digest }) => ({ path: subject, digest })))];
  });
  return Object.fromEntries(
    [...parts, ['uninspected', digestsOf(accepted)] as const]
      .filter(([, part]) => Object.keys(part).length > 0)
      .sort(([left], [right]) => compareText(left, right)),
  );
}

function digestsOf(files: { path: string; digest?: string }[]): object {
  return Object.fromEntries(files.filter(({ digest }) => digest).map(({ path, digest }) => [path, digest]));
}

export interface EntryChange extends Pick<Holder, 'section' | 'name'> {
  /** An empty one is removed. */
  entry: ApprovalEntry;
}

const FORMAT = { formattingOptions: { insertSpaces: true, tabSize: 2 } };

export const withVersion = (text: string, version: number) =>
  applyEdits(text, modify(text, ['version'], version, FORMAT));

/** Edits only the entries that differ, so that comments and the gate's limits stay. New names go in sorted order. */
export function withEntries(text: string, approvals: Approvals, changes: EntryChange[]): string {
  return (['skills', 'plugins'] as const).reduce((edited, wanted) => {
    const differing = changes.filter(
      ({ section, name, entry }) =>
        section === wanted && !isDeepStrictEqual(ownValue(approvals[section], name) ?? {}, entry),
    );
    if (differing.length === 0) return edited;
    const sectionIn = (from: string) => findNodeAtLocation(parseTree(from) as Node, [wanted]);
    const opened = sectionIn(edited) ? edited : applyEdits(edited, modify(edited, [wanted], {}, FORMAT));
    const section = sectionIn(opened) as Node;
    const written = sectionText(opened, section, new Map(differing.map(({ name, entry }) => [name, entry])));
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    return (
      opened.slice(0, section.offset) +
      written.replace(/\r?\n/g, lineEnd) +
      opened.slice(section.offset + section.length)
    );
  }, text);
}

/** Writes a whole section in one pass: jsonc-parser's `modify` would parse the file again for each entry. */
function sectionText(
  text: string,
  { offset, length, children = [] }: Node,
  entries: Map<string, ApprovalEntry>,
): string {
  const members: string[] = [];
  /** The spaces and comments that stand before the next member. */
  let [gap, from] = ['', offset + 1];
  const gapUpTo = (end: number) => text.slice(from, end).replace(/(\/\/.*|\/\*[^]*?\*\/)|,/g, '$1');
  const entryText = (name: string) =>
    `${JSON.stringify(name)}: ${JSON.stringify(entries.get(name), null, 2).replaceAll('\n', '\n    ')}`;
  const isEmpty = (name: string) => Object.keys(entries.get(name) ?? { kept: true }).length === 0;
  const present = new Set(children.map((member) => member.children?.[0]?.value as string));
  const added = [...entries.keys()]
    .filter((name) => !present.has(name) && !isEmpty(name))
    .sort()
    .reverse();
  function addBefore(next?: string): void {
    for (let name; (name = added.at(-1)) !== undefined && (next === undefined || name < next); added.pop())
      members.push(`\n    ${entryText(name)}`);
  }
  for (const member of children) {
    const name = member.children?.[0]?.value as string;
    gap += gapUpTo(member.offset);
    from = member.offset + member.length;
    addBefore(name);
    if (!isEmpty(name))
      members.push(gap + (entries.has(name) ? entryText(name) : text.slice(member.offset, from)));
    gap = isEmpty(name) ? gap.trimEnd() + (gap.includes('//') ? '\n' : '') : '';
  }
  addBefore();
  const last = (gap + gapUpTo(offset + length - 1)).trimEnd();
  return members.length === 0 && last === '' ? '{}' : `{${members.join(',')}${last}\n  }`;
}
