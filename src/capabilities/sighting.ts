import type { CapabilityContext, CapabilityKind } from '../model/capability.ts';

/** A capability as a scanner sees it, at an offset of the text that it was given. */
export interface Sighting {
  kind: CapabilityKind;
  subject: string;
  offset: number;
  /** Unset where the place of the text decides. */
  context?: CapabilityContext;
}
