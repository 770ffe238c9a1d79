import type { Capability, UninspectedFile } from '../../model/capability.ts';
import { distinctCapabilities } from '../compare.ts';
import { blindSpots } from '../summary.ts';
import { ownValue, type Approvals } from './format.ts';
import type { Holder } from './holders.ts';

export interface Unapproved {
  /** `isChanged` marks a program that was approved with other content. */
  capabilities: (Capability & { isChanged: boolean })[];
  uninspected: UninspectedFile[];
}

/** What a skill or plugin has, and the approvals lack, within the limits that they set. */
export function unapprovedOf(holder: Holder, approvals: Approvals): Unapproved {
  if (approvals.layer && holder.skill?.layer !== approvals.layer)
    return { capabilities: [], uninspected: [] };
  const inspection = holder.inspect();
  const entry = ownValue(approvals[holder.section], holder.name) ?? {};
  const listed = new Set(
    Object.entries(entry).flatMap(([kind, subjects]) =>
      Array.isArray(subjects) ? subjects.map((subject) => `${kind} ${subject}`) : [],
    ),
  );
  const capabilities = distinctCapabilities(inspection).flatMap((capability) => {
    const { kind, subject, digest } = capability;
    if (approvals.kinds && !approvals.kinds.includes(kind)) return [];
    const pinned = kind === 'ships-program' ? ownValue(entry[kind], subject) : undefined;
    const isApproved = pinned === undefined ? listed.has(`${kind} ${subject}`) : pinned === digest;
    return isApproved ? [] : [{ ...capability, isChanged: pinned !== undefined }];
  });
  // Whichever kinds are held, a file that was not read may have any of them.
  const uninspected = blindSpots(inspection).filter(
    ({ path, digest }) => !digest || ownValue(entry.uninspected, path) !== digest,
  );
  return { capabilities, uninspected };
}
