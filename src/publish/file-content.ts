import type { MarkdownDocument } from '../model/document.ts';
import { SkillsiteError } from '../model/errors.ts';
import { sha256 } from '../model/hashes.ts';
import { oncePer, remembered } from '../model/lazy.ts';
import type { SkillFile } from '../model/skill.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { Pending } from './recipe.ts';

type Loaded = Pick<SkillFile, 'location' | 'digest'>;

const filesOf = oncePer((library: PublishedLibrary) => {
  const loaded = [...library.skills, ...library.plugins].flatMap<Loaded>(({ files }) => files);
  const digests = new Map(loaded.map(({ location, digest }) => [location, digest]));
  return remembered((location: string) => pendingBytes(library, location, digests.get(location)));
});

/** A file's bytes, as an input to a recipe. */
export function bytesAt(library: PublishedLibrary, location: string): Pending<Uint8Array> {
  return filesOf(library)(location);
}

/** A document's text, as an input to a recipe. */
export const documentText = ({ digest, text }: MarkdownDocument) =>
  new Pending(
    () => digest,
    async () => text,
  );

/** With the `hash` that the loader found, the file is read again only if something is made of it. */
function pendingBytes(library: PublishedLibrary, location: string, hash?: string): Pending<Uint8Array> {
  async function read(): Promise<Uint8Array> {
    const bytes = await library.read(location);
    const found = sha256(bytes);
    // Otherwise what is made of the new bytes would be kept under the hash of the old ones.
    if (found !== (hash ??= found)) {
      throw new SkillsiteError(`${location} changed while the site was being made.`, 'Try again.');
    }
    return bytes;
  }
  return new Pending(async () => hash ?? read().then(() => hash ?? ''), read);
}
