import { isAbsolute, relative, resolve, sep } from 'node:path';
import { UnreadableRemoteError } from '../../git/remote.ts';
import { SkillsiteError } from '../../model/errors.ts';
import { expandShorthand } from '../../model/repository-address.ts';
import { withoutCredentials, withoutLogin } from '../../pins/credentials.ts';
import { MANIFEST_FILE } from '../../pins/layout.ts';
import {
  describeSource,
  isCommit,
  isSkillFolderName,
  parseFolder,
  parseManifest,
  shortPin,
  slugOf,
  type PinnedSource,
} from '../../pins/manifest.ts';
import { defaultName, isLocalPath, namesFile, requireSourceAddress, webAddress } from '../fetch/address.ts';
import { adviseAfterFetch } from '../plan/advice.ts';
import { countSkills } from '../count-skills.ts';
import { editManifest } from '../store/edit-manifest.ts';
import { latestPin, snapshotAt } from '../fetch/fetch-source.ts';
import { licenseName } from '../license-name.ts';
import { planSource } from '../plan/plan-source.ts';
import { applyPlan, emptyPlan, libraryWith, replaceSource } from '../plan/plan.ts';
import type { Workspace } from '../store/workspace.ts';

export interface AddRequest {
  address: string;
  /** Empty for all that the source offers. */
  skills: string[];
  ref?: string;
  path?: string;
  name?: string;
  license?: string;
}

/** Pins a source and vendors its skills, or adds skills to a source at the pin that it has. */
export async function add(
  workspace: Workspace,
  request: AddRequest,
): Promise<{ source: PinnedSource; added: string[]; count: number }> {
  requireSourceAddress(request.address);
  const address = storedAddress(workspace.root, request.address);
  const badName = request.skills.find((name) => !isSkillFolderName(name));
  if (badName !== undefined)
    throw new SkillsiteError(
      `"${badName}" is not a skill's name.`,
      'Give the name alone, and its folder with --path.',
    );
  const path = request.path === undefined ? undefined : parseFolder(request.path);
  const existing = workspace.sources.find((source) => isSameSource(source, address, request.name));
  if (existing) await requireSamePin(workspace, existing, { ...request, path });
  const pinned = existing ?? (await pinSource(workspace, { ...request, address, path }));

  const names = request.skills.length > 0 ? request.skills : await everySkill(workspace, pinned);
  const added = [...new Set(names)].filter((name) => !pinned.skills.includes(name));
  requireUnclaimed(workspace, added);
  const source = {
    ...pinned,
    skills: [...pinned.skills, ...added],
    license: request.license ?? pinned.license,
  };
  const plan = emptyPlan(workspace);
  const locked = await planSource(workspace, plan, source, false);
  replaceSource(plan, locked.slug, locked);

  let manifest;
  if (existing) {
    const at = ['sources', workspace.sources.indexOf(existing)];
    manifest = added.reduce(
      (text, name) => editManifest(text, [...at, 'skills', -1], name),
      String(workspace.manifest),
    );
    if (request.license) manifest = editManifest(manifest, [...at, 'license'], request.license);
  } else {
    source.license ??= licenseName(
      await (await snapshotAt(workspace, source)).licensesFor(locked.skills.map(({ from }) => from)),
    );
    manifest = editManifest(workspace.manifest, ['sources', -1], manifestEntry(source));
  }
  // What is written must be readable again.
  parseManifest(Buffer.from(manifest));
  await applyPlan(workspace, plan, manifest);
  if (!existing && withoutLogin(address) !== address)
    workspace.tell(
      `warning: The login in the address is not saved in ${MANIFEST_FILE}. For later fetches, ${source.kind === 'git' ? "give it to git's credential helper" : 'write it into "url" there, if all who can read that file may have it'}.`,
    );
  await adviseAfterFetch(workspace, source, locked, libraryWith(workspace, plan.changes));
  return { source, added, count: countSkills(locked.skills.filter(({ name }) => added.includes(name))) };
}

/** A relative path is typed from the current folder, and stored from the library's. */
function storedAddress(root: string, address: string): string {
  if (address.startsWith('-'))
    throw new SkillsiteError(
      `The address "${withoutCredentials(address)}" begins with a dash.`,
      'Give owner/name, a URL or a path.',
    );
  if (!isLocalPath(address) || isAbsolute(address)) return address;
  const path = relative(root, resolve(address)).replaceAll(sep, '/');
  return isLocalPath(path) ? path : `./${path}`;
}

function isSameSource(source: PinnedSource, address: string, name: string | undefined): boolean {
  const bare = (text: string) => withoutCredentials(expandShorthand(text)).replace(/(\.git)?\/?$/, '');
  if (name === undefined) return bare(source.address) === bare(address) || source.name === address;
  return bare(source.address) === bare(address) && slugOf(source) === slugOf({ name });
}

async function requireSamePin(
  workspace: Workspace,
  source: PinnedSource,
  { ref, path }: AddRequest,
): Promise<void> {
  const { name, slug } = describeSource(source);
  if (path !== undefined && path !== source.path) {
    throw new SkillsiteError(
      `The source "${name}" takes its skills from ${source.path ?? 'the whole repository'}.`,
      'Add the other folder as a second source, with --name.',
    );
  }
  if (
    ref === undefined ||
    (source.kind === 'git' && ref === source.track) ||
    (await latestPin(workspace, source, ref)) === source.pin
  )
    return;
  throw new SkillsiteError(
    `The source "${name}" is already pinned to ${shortPin(source.pin)}.`,
    `Leave out --ref, or move the pin with \`skillsite vendor update ${slug} --ref ${ref}\`.`,
  );
}

async function pinSource(
  workspace: Workspace,
  { address, ref, path, name }: AddRequest,
): Promise<PinnedSource> {
  async function pinAs(kind: 'git' | 'url'): Promise<PinnedSource> {
    const shared = {
      name: name ?? defaultName(isLocalPath(address) ? resolve(workspace.root, address) : address, kind),
      address,
      path,
      license: undefined,
      skills: [],
    };
    const pin = await latestPin(workspace, { kind, address }, ref);
    const slug = slugOf(shared);
    if (slug === '' || workspace.sources.some((source) => slugOf(source) === slug)) {
      throw new SkillsiteError(
        `The name "${withoutCredentials(shared.name)}" ${slug ? 'is taken by another source' : 'has no letter or digit'}.`,
        'Choose one with --name.',
      );
    }
    return kind === 'git'
      ? { ...shared, kind, pin, track: ref && !isCommit(ref) ? ref : undefined }
      : { ...shared, kind, pin };
  }
  if (!/^https?:\/\//i.test(address)) return pinAs('git');
  const url = webAddress(address);
  if (namesFile(url) || url.pathname.includes('/.well-known/')) return pinAs('url');
  return pinAs('git').catch((gitFault: unknown) => {
    if (!(gitFault instanceof UnreadableRemoteError) || ref || /\.git\/?$/.test(url.pathname)) throw gitFault;
    return pinAs('url').catch((error: unknown) => {
      throw error instanceof SkillsiteError
        ? new SkillsiteError(`${error.message}\n  ${gitFault.message}`, error.hint)
        : error;
    });
  });
}

async function everySkill(workspace: Workspace, source: PinnedSource): Promise<string[]> {
  const offered = await (await snapshotAt(workspace, source)).skillsUnder(source.path);
  const names = [...offered]
    .filter(([, places]) => places.some(({ listed }) => listed))
    .map(([name]) => name);
  if (names.length > 0) return names.sort();
  throw new SkillsiteError(
    `${describeSource(source).origin} has no skills${source.path ? ` under ${source.path}` : ''}.`,
    'A skill is a folder with a SKILL.md. Check the address, --ref and --path.',
  );
}

/** Two skills of one name in the base layer would fail every build. */
function requireUnclaimed({ sources }: Workspace, names: string[]): void {
  for (const source of sources) {
    const name = names.find((skill) => source.skills.includes(skill));
    if (name === undefined) continue;
    throw new SkillsiteError(
      `"${name}" is already vendored from ${describeSource(source).name}.`,
      `Name the skills to add without it, or first run \`skillsite vendor remove ${name}\`.`,
    );
  }
}

function manifestEntry(source: PinnedSource): object {
  const { path, license, skills } = source;
  const address = withoutLogin(source.address);
  const pin =
    source.kind === 'git'
      ? { repo: address, ref: source.pin, track: source.track }
      : { url: address, digest: source.pin };
  return { name: describeSource(source).name, ...pin, path, license, skills };
}
