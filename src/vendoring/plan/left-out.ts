import { SkillsiteError } from '../../model/errors.ts';
import { plural } from '../../model/text.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';
import { parseManifest, type PinnedSource } from '../../pins/manifest.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { Workspace } from '../workspace.ts';
import { indentedList } from '../../sources/store/local-edits.ts';

/** Names the skills that a library publishes, but that taking "all" of it passes over. */
export async function warnOfLeftOut(workspace: Workspace, source: PinnedSource): Promise<void> {
  const snapshot = await snapshotAt(workspace, source);
  const internal = (await snapshot.skillsUnder(source.path))
    .filter(({ name, internal }) => internal && !source.skills.includes(name))
    .map(({ name }) => name);
  if (internal.length > 0)
    workspace.tell(`Left out ${plural(internal.length, 'internal skill')}. To take one, name it.`);
  await warnOfBaseLayer(workspace, source, internal);
  // The skills are written by now, so a fault here must not fail the command.
  const index = await snapshot.libraryIndex?.().catch(() => undefined);
  const absent = index?.contents.skills
    .map(({ name }) => name)
    .filter((name) => !source.skills.includes(name));
  if (absent?.length)
    workspace.tell(
      `warning: The site's index lacks these skills, so they are left out:${indentedList(absent)}\n  Take them from its repository.`,
    );
}

async function warnOfBaseLayer(
  workspace: Workspace,
  source: PinnedSource,
  internal: string[],
): Promise<void> {
  const { tree } = await snapshotAt(workspace, source);
  if (source.path !== undefined || !tree?.files.has(MANIFEST_FILE)) return;
  const { name, address: origin } = source;
  let layers: PinnedSource[];
  try {
    layers = parseManifest(await tree.read(MANIFEST_FILE));
  } catch (error) {
    if (!(error instanceof SkillsiteError)) throw error;
    return workspace.tell(
      `warning: The ${MANIFEST_FILE} of ${name} cannot be read, and any base layer is left out.`,
    );
  }
  const taken = new Set([source, ...workspace.sources].flatMap(({ skills }) => skills));
  const lines = layers.flatMap((layer) =>
    layer.skills
      .filter((skill) => !taken.has(skill) && !internal.includes(skill))
      .map((skill) => `${skill}, from ${layer.address}`),
  );
  if (lines.length === 0) return;
  workspace.tell(
    `warning: ${name} has a base layer of skills from other sources, so ${plural(lines.length, 'skill')} that it publishes ${lines.length === 1 ? 'is' : 'are'} left out:${indentedList(lines)}\n  To take its copies, with its patches, name them: skillsite vendor add ${origin} <skills>. Its built site offers them all.`,
  );
}
