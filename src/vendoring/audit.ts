import type { Notice } from '../model/library.ts';
import { fingerprints, identical } from '../pins/fingerprint.ts';
import { LOCK_FILE } from '../pins/layout.ts';
import { shortPin } from '../pins/manifest.ts';
import { fetchSkills } from './fetch-skills.ts';
import { lockedAtPin } from './plan-source.ts';
import type { Workspace } from './workspace.ts';

/** Checks the lock itself against the sources: whoever can edit a vendored file can also edit its hash. */
export async function auditLock(workspace: Workspace): Promise<Notice[]> {
  const notices = [];
  for (const source of workspace.sources) {
    const skills = lockedAtPin(workspace.lock, source)?.skills ?? [];
    const fetched = await fetchSkills(
      workspace,
      source,
      skills.map(({ name }) => name),
    );
    for (const { name, files } of skills) {
      if (identical(files, fingerprints(fetched.get(name)?.files ?? new Map()))) continue;
      notices.push({
        rule: 'upstream-mismatch',
        file: LOCK_FILE,
        message: `What the lock records for "${name}" is not what its source gives for ${shortPin(source.pin)}.`,
        hint: `Find out who changed it. To restore the source's files, delete ${LOCK_FILE} and run \`skillsite vendor sync --force\`.`,
      });
    }
  }
  return notices;
}
