import { resolve } from 'node:path';
import { SkillsiteError } from '../../model/errors.ts';
import { slugify } from '../../model/text.ts';
import { readAddress, withoutCredentials } from '../../pins/credentials.ts';
import { shortPin, type PinnedSource } from '../../pins/manifest.ts';
import { defaultName, isLocalPath, isSameAddress, storedAddress } from '../../sources/fetch/address.ts';
import { latestPin } from '../../sources/fetch/fetch-source.ts';
import type { TypedSource } from '../../sources/pin/pasted-page.ts';
import { pinSource, trackOf } from '../../sources/pin/pin-source.ts';
import type { Workspace } from '../workspace.ts';

export interface SourceRequest extends TypedSource {
  name?: string;
}

/** The manifest's own entry for the source, or else a newly pinned one with no skills. */
export async function sourceToAdd(workspace: Workspace, request: SourceRequest): Promise<PinnedSource> {
  const { root, sources } = workspace;
  const place = readAddress(storedAddress(root, request.address));
  const { address } = place;
  const typedName = request.name && withoutCredentials(request.name);
  const isHere = (source: PinnedSource) => isSameAddress([source.address, root], [address, root]);
  const existing = sources.find((source) =>
    typedName === undefined
      ? isHere(source) || source.name === address
      : isHere(source) && source.slug === slugify(typedName),
  );
  if (existing) {
    await requireSamePin(workspace, existing, request);
    return existing;
  }
  const { kind, pin } = await pinSource(workspace, place, request.ref);
  const name = typedName ?? defaultName(isLocalPath(address) ? resolve(root, address) : address, kind);
  const slug = slugify(name);
  if (slug === '' || sources.some((other) => other.slug === slug))
    throw new SkillsiteError(
      `The name "${name}" ${slug ? 'is taken by another source' : 'has no letter or digit'}.`,
      'Choose one with --name.',
    );
  const source = {
    ...place,
    name,
    slug,
    pin,
    path: request.path,
    license: undefined,
    owner: undefined,
    follow: false,
    except: [],
    skills: [],
    wholePlugins: [],
  };
  return kind === 'git' ? { ...source, kind, track: trackOf(request.ref, pin) } : { ...source, kind };
}

async function requireSamePin(
  workspace: Workspace,
  source: PinnedSource,
  { ref }: SourceRequest,
): Promise<void> {
  const { name, slug } = source;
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
