import { isCounted, type Capability, type Inspection } from '../model/capability.ts';

export const identityOf = ({ kind, subject }: Pick<Capability, 'kind' | 'subject'>) => `${kind} ${subject}`;

/** One capability that counts for each kind and subject, at its first place. */
export function distinctCapabilities({ capabilities }: Pick<Inspection, 'capabilities'>): Capability[] {
  const first = new Map<string, Capability>();
  for (const capability of capabilities.filter(isCounted)) {
    if (!first.has(identityOf(capability))) first.set(identityOf(capability), capability);
  }
  return [...first.values()];
}

/** Each kind and subject that `after` has and `before` lacked, once. A line that only moved is not new. */
export function newCapabilities(before: Inspection | undefined, after: Inspection): Capability[] {
  const known = new Set(before?.capabilities.filter(isCounted).map(identityOf));
  return distinctCapabilities(after).filter((capability) => !known.has(identityOf(capability)));
}
