import { expect } from 'vitest';
import { kindsOf, NO_APPROVALS, parseApprovals } from '../../src/capabilities/approvals/format.ts';
import { holdersIn, unapprovedOf } from '../../src/capabilities/approvals/gate.ts';
import { entryOf, withEntries } from '../../src/capabilities/approvals/record.ts';
import { load } from '../library/load.ts';
import { skill } from '../support/skills.ts';

export const approvalsIn = (text) => parseApprovals(Buffer.from(text));

/** Approves all of `before`, and gives the kinds that `after` then needs approval for. */
export async function needed(before, after) {
  const changes = holdersIn(await load(before)).map(({ section, name, inspect }) => {
    return { section, name, entry: entryOf(inspect(), kindsOf(2), undefined, true) };
  });
  const approvals = approvalsIn(withEntries(NO_APPROVALS, approvalsIn(NO_APPROVALS), changes));
  const lacking = async (files) =>
    holdersIn(await load(files))
      .map((holder) => unapprovedOf(holder, approvals))
      .flatMap(({ capabilities, uninspected }) => [...capabilities, ...uninspected])
      .map(({ kind, reason }) => kind ?? reason);
  expect(await lacking(before)).toEqual([]);
  return [...new Set(await lacking(after))];
}

export const saying = (body) => skill('a', { body });
