import type { MarkdownDocument } from '../model/document.ts';
import { SkillsiteError } from '../model/errors.ts';
import { sha256 } from '../model/hashes.ts';
import type { PublishedLibrary } from '../library/published/published-library.ts';
import { Pending, ready } from './recipe.ts';

const files = new WeakMap<PublishedLibrary, Map<string, Pending<Uint8Array>>>();
const texts = new WeakMap<MarkdownDocument, Pending<string>>();

/** A file's bytes, as an input to a recipe. */
export function bytesAt(library: PublishedLibrary, location: string): Pending<Uint8Array> {
  const known = files.get(library) ?? new Map<string, Pending<Uint8Array>>();
  const bytes = known.get(location) ?? pendingBytes(library, location);
  files.set(library, known.set(location, bytes));
  return bytes;
}

/** A document's text, as an input to a recipe. */
export function documentText(document: MarkdownDocument): Pending<string> {
  const text = texts.get(document) ?? ready(document.text);
  texts.set(document, text);
  return text;
}

function pendingBytes(library: PublishedLibrary, location: string): Pending<Uint8Array> {
  let hash: string | undefined;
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
