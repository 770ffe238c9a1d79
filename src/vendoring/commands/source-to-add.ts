import { SkillsiteError } from '../../model/errors.ts';
import { expandShorthand } from '../../model/repository-address.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { describeSource, parseFolder, shortPin, slugOf, type PinnedSource } from '../../pins/manifest.ts';
import { requireSourceAddress, storedAddress } from '../../sources/fetch/address.ts';
import { latestPin } from '../../sources/fetch/fetch-source.ts';
import { pinSource, type SourceRequest } from '../../sources/pin/pin-source.ts';
import type { Workspace } from '../workspace.ts';

/** The manifest's own entry for the source, or else a newly pinned one with no skills. */
export async function sourceToAdd(workspace: Workspace, typed: SourceRequest): Promise<PinnedSource> {
  requireSourceAddress(typed.address);
  const address = storedAddress(workspace.root, typed.address);
  const request = { ...typed, address, path: typed.path === undefined ? undefined : parseFolder(typed.path) };
  const existing = workspace.sources.find((source) => isSameSource(source, address, request.name));
  if (existing) {
    await requireSamePin(workspace, existing, request);
    return existing;
  }
  const source = await pinSource(workspace, request);
  const slug = slugOf(source);
  if (slug !== '' && !workspace.sources.some((other) => slugOf(other) === slug)) return source;
  throw new SkillsiteError(
    `The name "${withoutCredentials(source.name)}" ${slug ? 'is taken by another source' : 'has no letter or digit'}.`,
    'Choose one with --name.',
  );
}

function isSameSource(source: PinnedSource, address: string, name: string | undefined): boolean {
  const bare = (text: string) => withoutCredentials(expandShorthand(text)).replace(/(\.git)?\/?$/, '');
  if (name === undefined) return bare(source.address) === bare(address) || source.name === address;
  return bare(source.address) === bare(address) && slugOf(source) === slugOf({ name });
}

async function requireSamePin(
  workspace: Workspace,
  source: PinnedSource,
  { ref, path }: SourceRequest,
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
