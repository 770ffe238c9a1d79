import { isCounted, type Capability, type Inspection } from '../model/capability.ts';
import { isPlaceholder } from './hosts.ts';

type Identified = Pick<Capability, 'kind' | 'subject' | 'detail' | 'digest'>;

/** All that decides the risk, as the approvals file lists it. */
export const approvalOf = ({ subject, detail = subject, digest }: Identified) =>
  digest ? `${detail} ${digest}` : detail;

export const identityOf = (capability: Identified) => `${capability.kind} ${approvalOf(capability)}`;

/** Each once, at its first place that is no mention, or else at its first. */
export function distinct<One extends Identified & Pick<Capability, 'context'>>(
  all: One[],
  keyOf = identityOf,
): One[] {
  const first = new Map<string, One>();
  for (const one of all) {
    const key = keyOf(one);
    const known = first.get(key);
    if (!known || (isCounted(one) && !isCounted(known))) first.set(key, one);
  }
  return [...first.values()];
}

/** What needs approval. A mention does too, since no wording may let a capability through. */
export const toApprove = ({ capabilities }: Inspection) =>
  distinct(capabilities.filter((one) => !isPlaceholder(one)));

/** What `after` has and `before` lacked or only mentioned. A line that only moved is not new. */
export function newCapabilities(before: Inspection | undefined, after: Inspection): Capability[] {
  const known = new Map((before ? toApprove(before) : []).map((one) => [identityOf(one), one]));
  return toApprove(after).filter((one) => {
    const earlier = known.get(identityOf(one));
    return !earlier || (isCounted(one) && !isCounted(earlier));
  });
}
