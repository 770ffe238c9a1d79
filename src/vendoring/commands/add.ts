import { isDeepStrictEqual } from 'node:util';
import { SkillsiteError } from '../../model/errors.ts';
import { isWithin } from '../../model/paths.ts';
import { withoutLogin } from '../../pins/credentials.ts';
import { MANIFEST_FILE, UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { parseManifest, type PinnedSource } from '../../pins/manifest.ts';
import { countSkills } from '../count-skills.ts';
import { snapshotAt } from '../../sources/fetch/fetch-source.ts';
import { licenseName, readLicenses } from '../../sources/fetch/licenses.ts';
import { manifestEntry } from '../manifest-entry.ts';
import { adviseAfterFetch } from '../plan/advice.ts';
import { applyPlan } from '../plan/apply-plan.ts';
import { warnOfLeftOut } from '../plan/left-out.ts';
import { outsideWarnings } from '../plan/outside-warnings.ts';
import { planSource } from '../plan/plan-source.ts';
import { absentUnits, emptyPlan, replaceSource } from '../plan/plan.ts';
import { withChanges } from '../../sources/store/changes.ts';
import { editManifest } from '../../sources/store/edit-manifest.ts';
import type { Workspace } from '../workspace.ts';
import { sourceToAdd, type SourceRequest } from './source-to-add.ts';
import { pluginsAfter, typedSkills } from './typed-skills.ts';
import { readPasted } from '../../sources/pin/pasted-page.ts';

export interface AddRequest extends SourceRequest {
  /** Empty for all that the source offers. */
  skills: string[];
  license?: string;
}

/** Pins a source and vendors its skills, or adds skills to a source at the pin that it has. */
export async function add(
  workspace: Workspace,
  request: AddRequest,
): Promise<{ source: PinnedSource; added: string[]; count: number }> {
  const typed = typedSkills(request.skills);
  const pinned = await sourceToAdd(workspace, { ...request, ...(await readPasted(workspace, request)) });
  const index = workspace.sources.indexOf(pinned);
  const names = typed.names.length > 0 ? typed.names : await everySkill(workspace, pinned);
  const added = new Set(names);
  for (const name of pinned.skills) added.delete(name);
  requireUnclaimed(workspace, added);

  const source = {
    ...pinned,
    skills: [...pinned.skills, ...added],
    license: request.license ?? pinned.license,
    plugins: pluginsAfter(pinned, added, typed.plugins),
  };
  // Whoever names a skill whose whole folder is gone wants it back.
  const restored = absentUnits(workspace, source.slug, typed.names);
  const plan = emptyPlan(workspace, (unit) => restored.has(unit));
  const locked = await planSource(workspace, plan, source);
  replaceSource(plan, locked.slug, locked);
  if (index === -1 && !locked.skills.some(({ from }) => isWithin(UPSTREAM_FOLDER, from))) {
    // The name stands for the whole source, so a licence in a folder below the top cannot give it.
    source.license ??= licenseName(await readLicenses((await snapshotAt(workspace, source)).tree, []));
  }
  const manifest = manifestWith(workspace, source, index);
  // What is written must be readable again.
  parseManifest(Buffer.from(manifest));
  await applyPlan(workspace, plan, manifest);

  if (index === -1 && source.signedAddress && withoutLogin(source.signedAddress) !== source.signedAddress)
    workspace.tell(
      `warning: The login in the address is not saved in ${MANIFEST_FILE}. For later fetches, ${source.kind === 'git' ? "give it to git's credential helper" : 'write it into "url" there, if all who can read that file may have it'}.`,
    );
  if (request.skills.length === 0) await warnOfLeftOut(workspace, source);
  const places = locked.skills.flatMap(({ name, from }) => (added.has(name) ? from : []));
  const library =
    places.length > 0 ? await (await snapshotAt(workspace, source)).library?.(source.path) : undefined;
  for (const warning of await outsideWarnings(library, places)) workspace.tell(warning);
  await adviseAfterFetch(workspace, source, locked, withChanges(workspace.library, plan.changes));
  return {
    source,
    added: [...added],
    count: countSkills(locked.skills.filter(({ name }) => added.has(name))),
  };
}

/** The manifest with `source` added, or with its new skills and licence in the entry at `index`. */
function manifestWith({ manifest, sources }: Workspace, source: PinnedSource, index: number): string {
  const before = sources[index];
  if (!before) return editManifest(manifest, ['sources', -1], manifestEntry(source));
  const withSkills = source.skills
    .slice(before.skills.length)
    .reduce((edited, name) => editManifest(edited, ['sources', index, 'skills', -1], name), String(manifest));
  const text = isDeepStrictEqual(source.plugins, before.plugins)
    ? withSkills
    : editManifest(withSkills, ['sources', index, 'plugins'], source.plugins);
  return source.license === before.license
    ? text
    : editManifest(text, ['sources', index, 'license'], source.license);
}

async function everySkill(workspace: Workspace, source: PinnedSource): Promise<string[]> {
  const offered = await (await snapshotAt(workspace, source)).skillsUnder(source.path);
  const names = [...new Set(offered.filter(({ listed }) => listed).map(({ name }) => name))];
  if (names.length > 0) return names.sort();
  if (offered.some(({ internal }) => internal))
    throw new SkillsiteError(`${source.address} has only internal skills.`, 'Name those that you want.');
  throw new SkillsiteError(
    `${source.address} has no skills${source.path ? ` under ${source.path}` : ''}.`,
    'A skill is a folder with a SKILL.md. Check the address, --ref and --path.',
  );
}

/** Two skills of one name in the base layer would fail every build. */
function requireUnclaimed({ sources }: Workspace, names: Set<string>): void {
  for (const source of sources) {
    const name = source.skills.find((skill) => names.has(skill));
    if (name === undefined) continue;
    throw new SkillsiteError(
      `"${name}" is already vendored from ${source.name}.`,
      `Name the skills to add without it, or first run \`skillsite vendor remove ${name}\`.`,
    );
  }
}
