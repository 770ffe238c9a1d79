import type { DriftKind } from '../../model/facts.ts';
import { LOCK_FILE, MANIFEST_FILE } from '../../pins/layout.ts';
import { defineRule } from '../rule.ts';
import { withUpstream } from '../upstream-example.ts';

const SYNC = '`skillsite vendor sync`';
const RESTORE = '`skillsite vendor sync --force`';
const DRIFT = {
  edited: 'was edited after it was vendored',
  mode: 'has a different executable bit from the one it was vendored with',
  missing: 'was vendored, but is missing',
  added: 'was added by hand: the lock does not list it',
  link: 'is a link, a node_modules or .git folder, or unreadable, and only plain files are vendored',
};

type Difference = Record<'source' | 'wanted' | 'locked', string>;
type Listed = Record<'source' | 'name', string>;
type Drifted = { location: string; drift: DriftKind; name?: string };

const disagrees = (source: string, fault: string) => ({
  message: `The source "${source}" ${fault}.`,
  hint: `Run ${SYNC}.`,
});
const lockIsWrong = (subject: string, truth: string) => ({
  message: `What the lock records for ${subject} is not what ${truth}.`,
  hint: `Find out who changed it. To restore the source's files, delete ${LOCK_FILE} and run ${RESTORE}.`,
});

export const upstreamMismatch = defineRule({
  id: 'upstream-mismatch',
  summary: 'The vendored files, the lock and upstream.json disagree.',
  reason:
    'The vendored files are then not what was pinned and reviewed, and the next sync would lose the change.',
  remedy: 'Run "skillsite vendor sync", or keep an edit with "skillsite vendor patch <name>".',
  severity: 'error',
  vendoringFault: true,
  failing: withUpstream({ edited: true }),
  passing: withUpstream(),
  messages: {
    'no-longer-pinned': ({ slug }: { slug: string }) => ({
      message: `The lock has the source "${slug}", which ${MANIFEST_FILE} does not list.`,
      hint: `Run ${SYNC}.`,
    }),
    'other-origin': ({ source, wanted, locked }: Difference) =>
      disagrees(source, `comes from ${wanted}, but the lock has ${locked}`),
    'other-pin': ({ source, wanted, locked }: Difference) =>
      disagrees(source, `is pinned to ${wanted}, but the lock has ${locked}`),
    'other-path': ({ source }: { source: string }) =>
      disagrees(source, 'has a "path" other than the one in the lock'),
    'other-choice': ({ source }: { source: string }) =>
      disagrees(source, 'follows or leaves out other things than the lock records'),
    stranded: ({ source, name, pin }: Listed & { pin: string }) =>
      disagrees(source, `has "${name}" from another pin than ${pin}, as a merge can leave it`),
    'not-locked': ({ source, name }: Listed) => disagrees(source, `lists "${name}", but the lock does not`),
    'not-listed': ({ source, name }: Listed) =>
      disagrees(source, `does not list "${name}", but the lock does`),
    'patch-drift': ({ location, drift }: Drifted) =>
      drift === 'missing'
        ? { message: `${location} is missing.`, hint: `Restore it, or drop the patch with ${RESTORE}.` }
        : {
            message: `${location} is not the patch that the lock records.`,
            hint: `Restore it, or apply it with ${SYNC}.`,
          },
    'file-drift': ({ location, drift, name }: Drifted) => {
      const undo = drift === 'missing' ? SYNC : RESTORE;
      const hint =
        name && drift !== 'link'
          ? `Keep the change with \`skillsite vendor patch ${name}\`, or undo it with ${undo}.`
          : `Undo the change with ${undo}.`;
      return { message: `${location} ${DRIFT[drift]}.`, hint };
    },
    interrupted: {
      message: 'A vendor command was interrupted, or is still running.',
      hint: `Run ${SYNC} to finish it.`,
    },
    'lock-unlike-source': ({ source, pin, name }: { source: string; pin: string; name?: string }) =>
      lockIsWrong(name ? `"${name}"` : 'the licence', `${source} gives for ${pin}`),
    'lock-unlike-patch': ({ name, patch }: { name: string; patch: string }) =>
      lockIsWrong(`"${name}"`, `${patch} makes of it`),
  },
  checkFact(fact) {
    switch (fact.kind) {
      case 'no-longer-pinned':
        return { messageId: fact.kind, values: { slug: fact.slug } };
      case 'other-origin':
      case 'other-pin':
        return {
          messageId: fact.kind,
          values: { source: fact.source, wanted: fact.wanted, locked: fact.locked },
        };
      case 'other-path':
      case 'other-choice':
        return { messageId: fact.kind, values: { source: fact.source } };
      case 'stranded': {
        const { source, name, pin, folder } = fact;
        return { messageId: fact.kind, values: { source, name, pin }, concerns: [folder] };
      }
      case 'not-locked':
      case 'not-listed':
        return {
          messageId: fact.kind,
          values: { source: fact.source, name: fact.name },
          concerns: [fact.folder],
        };
      case 'file-drift':
      case 'patch-drift': {
        const { location, drift, skill, patchable } = fact;
        return {
          messageId: fact.kind,
          values: { location, drift, name: patchable },
          concerns: skill && [skill.path],
        };
      }
      case 'interrupted':
        return { messageId: fact.kind };
      case 'lock-unlike-source':
        return { messageId: fact.kind, values: { source: fact.source, pin: fact.pin, name: fact.name } };
      case 'lock-unlike-patch':
        return { messageId: fact.kind, values: { name: fact.name, patch: fact.patch } };
      default:
        return undefined;
    }
  },
});
