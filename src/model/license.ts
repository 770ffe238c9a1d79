import { posix } from 'node:path';
import { isLicenseFile, nameOfText, standingOf, type LicenseName } from './license-names.ts';
import type { LibraryPath } from './paths.ts';

export interface LicenseFile {
  location: LibraryPath;
  size: number;
}

/** Somewhere that may give a licence: a skill, a plugin, a folder above them or an upstream source. */
export interface LicensePlace {
  kind: 'skill' | 'plugin' | 'folder' | 'library' | 'source';
  /** Its `license` field, and the file that holds it. */
  stated?: { value: string; location: LibraryPath };
  /** Its licence and notice files. */
  files: LibraryPath[];
}

export interface License extends LicenseName {
  /** The place and the file that the name was taken from. */
  from: { kind: LicensePlace['kind']; location: LibraryPath };
  /** The files that hold its terms. Empty where only its name is given. */
  texts: LibraryPath[];
}

type Read = (location: LibraryPath) => Promise<Uint8Array>;

const isLicense = (location: LibraryPath) => isLicenseFile(posix.basename(location));

/** The licence of the first place that gives one. `places` come nearest first. */
export async function nearestLicense(places: LicensePlace[], read: Read): Promise<License | undefined> {
  const place = places.find(({ stated, files }) => stated ?? files.some(isLicense));
  if (!place) return undefined;
  const written = await writtenLicense(places, read);
  const { kind, stated } = place;
  if (!stated) return written;

  const standing = standingOf(stated.value);
  const agrees = written?.name !== undefined && squeezed(stated.value).includes(squeezed(written.name));
  const pointsAtText = standing === 'unrecognised' && /LICEN[CS]E|COPYING|licen[cs]e\.\w/.test(stated.value);
  // An update brings a source's new text, and leaves the name in upstream.json as it was.
  const isOutdated = kind === 'source' && written?.name !== undefined && !agrees;
  const repeatsText = kind === 'source' && stated.value === written?.name;
  if (written && (pointsAtText || isOutdated || repeatsText)) return written;
  const isItsText = agrees || written?.from.kind === kind;
  return {
    name: stated.value,
    standing: standing === 'unrecognised' && written && isItsText ? written.standing : standing,
    from: { kind, location: stated.location },
    texts: written && isItsText ? written.texts : [],
  };
}

/** The files that go with a copy: the nearest licence's, and every notice. */
export function filesToPassOn<File extends { location: LibraryPath }>(nearestFirst: File[][]): File[] {
  const nearest = nearestFirst.find((files) => files.some(({ location }) => isLicense(location)));
  return nearestFirst.flatMap((files) =>
    files === nearest ? files : files.filter(({ location }) => !isLicense(location)),
  );
}

const squeezed = (name: string) => name.toLowerCase().replace(/licen[cs]e|version|[^a-z\d]/g, '');

async function writtenLicense(places: LicensePlace[], read: Read): Promise<License | undefined> {
  const place = places.find(({ files }) => files.some(isLicense));
  const texts = place?.files.filter(isLicense) ?? [];
  const [location] = texts;
  if (!place || location === undefined) return undefined;
  // A file that cannot be read has a finding of its own.
  const each = await Promise.all(
    texts.map((text) =>
      read(text)
        .catch(() => Uint8Array.of())
        .then(nameOfText),
    ),
  );
  const strictest =
    each.find(({ standing }) => standing === 'proprietary') ??
    each.find(({ standing }) => standing === 'unrecognised');
  const names = [...new Set(each.map(({ name }) => name))].join(' and ');
  return {
    ...(strictest ?? { name: names, standing: 'open' }),
    from: { kind: place.kind, location: (strictest && texts[each.indexOf(strictest)]) ?? location },
    texts,
  };
}
