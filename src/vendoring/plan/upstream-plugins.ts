import type { PluginDiff } from '../../diff/library-diff.ts';
import { pluginChanges } from '../../diff/plugin-changes.ts';
import { SkillsiteError } from '../../model/errors.ts';
import type { Plugin } from '../../model/plugin.ts';
import type { LockedSource } from '../../pins/lock.ts';
import { shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';

/** A skill that is vendored alone may rely on its plugin's hooks and scripts, which stay upstream, so their changes are told too. */
export async function upstreamPluginChanges(
  workspace: Workspace,
  pinned: PinnedSource,
  locked: LockedSource,
): Promise<PluginDiff[]> {
  const folders = new Set(locked.skills.flatMap(({ from, plugin }) => (plugin ? [] : from)));
  const holdsVendored = ({ skillFolders }: Plugin) =>
    Object.entries(skillFolders)
      .flat()
      .some((path) => folders.has(path));
  const libraryAt = async (pin: string) =>
    (await snapshotAt(workspace, { ...pinned, pin })).library?.(pinned.path);

  if (pinned.pin === locked.pin || folders.size === 0) return [];
  try {
    const after = await libraryAt(locked.pin);
    const before = after?.plugins.some(holdsVendored) && (await libraryAt(pinned.pin));
    const changes = after && before ? await pluginChanges(before, after, holdsVendored) : [];
    return changes.map((change) => ({ ...change, source: locked.slug }));
  } catch (error) {
    if (!(error instanceof SkillsiteError)) throw error;
    workspace.tell(
      `warning: The plugins of ${locked.slug} were not compared with ${shortPin(pinned.pin)}. ${error.message}`,
    );
    return [];
  }
}
