import { followRetired, type Retirement } from '../../model/retired.ts';
import { pluginFolderName } from '../../pins/layout.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { skillFinder } from '../../sources/choose/names.ts';
import { namesOf, pluginsUnder } from '../../sources/choose/source-plugins.ts';
import { fateOf } from '../../sources/choose/retired-names.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { vendoredFrom } from '../commands/select.ts';
import type { Workspace } from '../workspace.ts';

export interface Renames extends Pick<PinnedSource, 'skills' | 'wholePlugins' | 'except'> {
  /** From each successor that is new here to the skill or plugin that it replaces. */
  formerNames: Map<string, string>;
  /** The skills that were dropped, each with its last successor. */
  dropped: Retirement[];
}

/** The source's skills and exceptions, with successors in place of the names that it has retired at its pin. */
export async function followRenames(workspace: Workspace, source: PinnedSource): Promise<Renames> {
  const { skills: named, wholePlugins, except, follow } = source;
  const locked = workspace.lock.find(({ slug }) => slug === source.slug)?.skills ?? [];
  const taken = new Set([...named, ...locked.flatMap(({ name, plugin }) => (plugin || !follow ? [] : name))]);
  const renames: Renames = { skills: named, wholePlugins, except, formerNames: new Map(), dropped: [] };
  if (locked.length + named.length + except.length === 0) return renames;
  const snapshot = await snapshotAt(workspace, source);
  const skillsCalled = skillFinder(await snapshot.skillsUnder(source.path));
  const isSkill = (name: string) => skillsCalled(name).length > 0;
  const { plugins } = await pluginsUnder(snapshot, source.path);
  const pluginCalled = (name: string) => plugins.find((plugin) => namesOf(plugin).includes(name));
  for (const { name, from, plugin } of locked) {
    const atPlace = plugins.filter((other) => other.from === from);
    const now = plugin && (pluginCalled(plugin.name) ?? (atPlace.length === 1 ? atPlace[0] : undefined));
    if (!now || locked.some((unit) => unit.name === pluginFolderName(now.name))) continue;
    renames.formerNames.set(pluginFolderName(now.name), name);
    renames.wholePlugins = renames.wholePlugins.map((each) =>
      pluginFolderName(each) === name ? now.name : each,
    );
  }
  if ([...taken, ...except].every(isSkill)) return renames;

  const { retired = [] } =
    (await snapshot.library?.(source.path)) ?? (await snapshot.libraryIndex?.())?.contents ?? {};
  for (const name of [...taken]) {
    const fate = fateOf(name, { retired, isSkill }, workspace.remedies.remove);
    if (!fate) continue;
    const { successor } = fate;
    workspace.tell(fate.news);
    renames.skills = renames.skills.filter((other) => other !== name);
    renames.dropped.push({ name, replacedBy: successor });
    if (successor === undefined || taken.has(successor)) continue;
    taken.add(successor);
    if (named.includes(name)) renames.skills.push(successor);
    renames.formerNames.set(successor, name);
  }
  // What was left out stays out under its new name or in its new place, unless that skill also stands for one that is wanted.
  const held = vendoredFrom(workspace, source).flatMap(({ kind, name }) => (kind === 'plugin' ? [] : name));
  renames.except = except.map((typed) => {
    const [, plugin, old = typed] = /^(.+):(.+)$/.exec(typed) ?? [];
    const succession = followRetired(retired, old, isSkill);
    const name =
      succession?.kind === 'replaced' && !taken.has(succession.successor) ? succession.successor : old;
    if (plugin === undefined) return name;
    const qualified = `${pluginCalled(plugin)?.name ?? plugin}:${name}`;
    return !isSkill(qualified) && isSkill(name) && !held.includes(name) ? name : qualified;
  });
  return renames;
}
