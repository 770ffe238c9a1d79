import { isDeepStrictEqual } from 'node:util';
import { applyEdits, modify, parse } from 'jsonc-parser';
import type { Inspection } from '../../model/capability.ts';
import { compareText } from '../../model/text.ts';
import { distinctCapabilities } from '../compare.ts';
import { blindSpots } from '../summary.ts';
import { LISTED_KINDS, ownValue, type ApprovalEntry, type Approvals } from './format.ts';
import type { Holder } from './holders.ts';

/** A file that was not inspected is recorded only if it is accepted now, or was accepted with this content before. */
export function entryOf(
  inspection: Inspection,
  before: ApprovalEntry | undefined,
  acceptsUninspected: boolean,
): ApprovalEntry {
  const capabilities = distinctCapabilities(inspection);
  const ofKind = (wanted: string) => capabilities.filter(({ kind }) => kind === wanted);
  const accepted = blindSpots(inspection).filter(
    ({ path, digest }) => acceptsUninspected || ownValue(before?.uninspected, path) === digest,
  );
  const parts: [string, object][] = [
    ...LISTED_KINDS.map((kind): [string, object] => [kind, ofKind(kind).map(({ subject }) => subject)]),
    [
      'ships-program',
      digestsOf(ofKind('ships-program').map(({ subject, digest }) => ({ path: subject, digest }))),
    ],
    ['uninspected', digestsOf(accepted)],
  ];
  return Object.fromEntries(
    parts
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

/** Edits only the entries that differ, so that comments and the gate's limits stay. New names go in sorted order. */
export function withEntries(text: string, approvals: Approvals, changes: EntryChange[]): string {
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  const edit = (
    from: string,
    path: string[],
    value: unknown,
    getInsertionIndex?: (names: string[]) => number,
  ) => applyEdits(from, modify(from, path, value, { formattingOptions, getInsertionIndex }));
  const opened = new Set(Object.keys(parse(text) as object));
  return changes
    .filter(({ section, name, entry }) => !isDeepStrictEqual(ownValue(approvals[section], name) ?? {}, entry))
    .reduce((edited, { section, name, entry }) => {
      const getInsertionIndex = (names: string[]) => names.filter((other) => other < name).length;
      const withSection = opened.has(section) ? edited : edit(edited, [section], {});
      opened.add(section);
      return edit(
        withSection,
        [section, name],
        Object.keys(entry).length > 0 ? entry : undefined,
        getInsertionIndex,
      );
    }, text);
}
