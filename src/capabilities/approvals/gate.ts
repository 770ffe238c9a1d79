import type { Capability, UninspectedFile } from '../../model/capability.ts';
import { approvalOf, toApprove } from '../compare.ts';
import { blindSpots } from '../summary.ts';
import { kindsOf, ownValue, type Approvals } from './format.ts';
import type { Holder } from './holders.ts';

export interface Unapproved {
  /** `isChanged` marks one that was approved with other content. */
  capabilities: (Capability & { isChanged: boolean })[];
  uninspected: UninspectedFile[];
}

/** What a skill or plugin has, and the approvals lack, within the limits that they set. */
export function unapprovedOf(holder: Holder, approvals: Approvals): Unapproved {
  if (approvals.layer && holder.skill?.layer !== approvals.layer)
    return { capabilities: [], uninspected: [] };
  const inspection = holder.inspect();
  const {
    'ships-program': programs = {},
    uninspected: accepted,
    ...lists
  } = ownValue(approvals[holder.section], holder.name) ?? {};
  const listed = new Set([
    ...Object.entries(lists).flatMap(([kind, approved = []]) => approved.map((one) => `${kind} ${one}`)),
    ...Object.entries(programs).map(([path, digest]) => `ships-program ${path} ${digest}`),
  ]);
  const withOtherContent = new Set([...listed].flatMap((one) => /^(.*) sha256:\w+$/s.exec(one)?.[1] ?? []));
  const kinds = approvals.kinds ?? kindsOf(approvals.version);
  const capabilities = toApprove(inspection)
    .filter((one) => kinds.includes(one.kind) && !listed.has(`${one.kind} ${approvalOf(one)}`))
    .map((one) => ({ ...one, isChanged: withOtherContent.has(`${one.kind} ${one.detail ?? one.subject}`) }));
  // Whichever kinds are held, what was not read may have any of them.
  const uninspected = blindSpots(inspection).filter(
    ({ path, digest }) => !digest || ownValue(accepted, path) !== digest,
  );
  return { capabilities, uninspected };
}
