import { SkillsiteError } from '../../model/errors.ts';
import { plural, someOf } from '../../model/text.ts';
import { MANIFEST_FILE, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { parseManifest, type PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';
import { indentedList } from '../../sources/store/local-edits.ts';
import type { LockedSource } from '../../pins/lock.ts';
import { pluginsUnder } from '../../sources/choose/source-plugins.ts';
import { isWithin } from '../../model/paths.ts';
import type { SourceSkill } from '../../sources/fetch/snapshot.ts';

/** Names the skills that a library publishes, but that taking "all" of it passes over. */
export async function warnOfLeftOut(
  workspace: Workspace,
  source: PinnedSource,
  locked: LockedSource,
): Promise<void> {
  const snapshot = await snapshotAt(workspace, source);
  const taken = locked.skills.map(({ name }) => name);
  const offered = await snapshot.skillsUnder(source.path);
  const listed = offered.filter(({ listed }) => listed);
  const left = offered.filter(({ name }) => !taken.includes(name));
  const internal = left.flatMap(({ name, internal }) => (internal ? name : []));
  const isElsewhere = ({ name, from }: SourceSkill) =>
    !isWithin(UPSTREAM_FOLDER, from) &&
    !listed.some((skill) => skill.name === name || isWithin(skill.from, from));
  const unlisted = left.filter((skill) => !skill.internal && isElsewhere(skill));
  if (internal.length > 0)
    workspace.tell(`Left out ${plural(internal.length, 'internal skill')}. To take one, name it.`);
  for (const [kind, isFixture] of [
    ['test fixture', true],
    ['unlisted skill', false],
  ] as const) {
    const names = unlisted.flatMap(({ name, fixture = false }) => (fixture === isFixture ? name : []));
    if (names.length > 0)
      workspace.tell(`Left out ${plural(names.length, kind)}: ${someOf(names)}. To take one, name it.`);
  }
  const { plugins, elsewhere } = await pluginsUnder(snapshot, source.path);
  if (source.follow && elsewhere.length > 0)
    workspace.tell(
      `warning: Left out ${plural(elsewhere.length, 'plugin')} that ${source.name} lists in other repositories: ${someOf(elsewhere)}.\n  To pin and review one, add its repository as a source.`,
    );
  if (!source.follow && plugins.length > 0)
    workspace.tell(
      `${source.name} has ${plural(plugins.length, 'plugin')}, of which this takes only the skills. To take them whole, add --follow or --plugin <name>.`,
    );
  await warnOfUnread(workspace, source);
  await warnOfBaseLayer(workspace, source, [...taken, ...internal]);
  // The skills are written by now, so a fault here must not fail the command.
  const index = await snapshot.libraryIndex?.().catch(() => undefined);
  const absent = index?.contents.skills
    .map(({ name }) => name)
    .filter((name) => ![...taken, ...source.except].includes(name));
  if (absent?.length)
    workspace.tell(
      `warning: The site's index lacks these skills, so they are left out:${indentedList(absent)}\n  Take them from its repository.`,
    );
}

export async function warnOfUnread(workspace: Workspace, source: PinnedSource): Promise<void> {
  const snapshot = await snapshotAt(workspace, source);
  const library = await snapshot.library?.(source.path);
  if (!snapshot.tree || !library) return;
  const { unreadParts } = await import('../../sources/choose/unread-parts.ts');
  for (const warning of await unreadParts(snapshot.tree, library, source.path))
    workspace.tell(`warning: ${source.name}: ${warning}`);
}

async function warnOfBaseLayer(workspace: Workspace, source: PinnedSource, known: string[]): Promise<void> {
  const { tree } = await snapshotAt(workspace, source);
  if (source.path !== undefined || !tree?.files.has(MANIFEST_FILE)) return;
  const { name, address: origin } = source;
  let layers: PinnedSource[];
  try {
    layers = parseManifest(await tree.read(MANIFEST_FILE));
  } catch (error) {
    if (!(error instanceof SkillsiteError)) throw error;
    return workspace.tell(
      `warning: The ${MANIFEST_FILE} of ${name} cannot be read, and whatever it vendors is left out.`,
    );
  }
  const taken = new Set([...known, ...workspace.sources.flatMap(({ skills }) => skills)]);
  const lines = layers.flatMap((layer) =>
    (layer.follow ? ['every skill'] : [...layer.skills, ...layer.wholePlugins])
      .filter((skill) => !taken.has(skill))
      .map((skill) => `${skill}, from ${layer.address}`),
  );
  if (lines.length === 0) return;
  workspace.tell(
    `warning: ${name} vendors skills from other sources, and those are left out:${indentedList(lines)}\n  To take its copies, with its patches, name them: skillsite vendor add ${origin} <skills>. Its built site offers them all.`,
  );
}
