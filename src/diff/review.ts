import { newCapabilities } from '../capabilities/compare.ts';
import { maskSecrets } from '../model/secrets.ts';
import type { Capability, Inspection } from '../model/capability.ts';
import { REVIEW_LABELS, type Change, type ReviewedChange } from './library-diff.ts';

/** The files whose programs and tools the changes tell of already. */
interface Told {
  scripts: ReadonlySet<string>;
  entry?: string;
}

/** The changes as a report has them: with each new capability, with keys masked, and marked for review. */
export function forReview(
  changes: Change[],
  before?: Inspection,
  after?: Inspection,
  told: Told = { scripts: new Set() },
): ReviewedChange[] {
  const masked = changes.map((change) => ({
    ...change,
    ...(change.subject && { subject: maskSecrets(change.subject) }),
    ...(change.before && { before: maskSecrets(change.before) }),
    ...(change.after && { after: maskSecrets(change.after) }),
  }));
  const added = (after ? newCapabilities(before, after) : [])
    .filter((capability) => !isTold(capability, masked, told))
    .map(({ kind, subject, detail, context, location, line, quote }): Change => ({
      kind: 'capability-added',
      capability: kind,
      subject,
      ...(detail && { detail }),
      ...(context === 'mention' && { mention: true }),
      after: quote,
      file: location,
      line,
    }));
  return [...added, ...masked].map((change) => ({
    ...change,
    review: change.kind in REVIEW_LABELS,
  }));
}

/** A program, tool or hook has a change of its own, which also knows one that only moved or narrowed. */
function isTold({ kind, subject, location }: Capability, changes: Change[], told: Told): boolean {
  if (kind === 'ships-program') return told.scripts.has(subject);
  if (kind === 'pre-approves') return location === told.entry;
  const start = subject
    .replace(/^(prompt|agent|http|server): /, '')
    .replace(/\s+/g, ' ')
    .slice(0, 60);
  const tells = (change: Change) =>
    /^(hook|command|server)-(added|changed)$/.test(change.kind) &&
    (change.after ?? change.subject)?.replace(/\s+/g, ' ').includes(start);
  return kind === 'runs-automatically' && changes.some(tells);
}
