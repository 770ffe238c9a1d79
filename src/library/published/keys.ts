import { PRIVATE_KEY } from '../../model/key-formats.ts';
import type { Library } from '../../model/library.ts';
import { sha256 } from '../../model/hashes.ts';
import { findSecrets, type Secret } from '../../model/secrets.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { pathMatcher } from '../path-matcher.ts';

export const KEY_RULE = 'secret-in-file';

export type Searched = Pick<SkillFile, 'location' | 'digest' | 'text' | 'document'>;

export interface Key extends Secret {
  /** A comment says that it is meant to be there. */
  isSilenced: boolean;
}

/** Read from the text alone, since keys lie in scripts and fenced code, where Markdown has no comments. */
const DIRECTIVE = String.raw`(?:<!--|#|//|/\*|--|;|\bREM)[ \t]*skillsite-disable`;
const RULES = String.raw`(?:[ \t,]+\w[\w-]*)*?[ \t,]+${KEY_RULE}\b`;
const FOR_FILE = new RegExp(String.raw`^[ \t]*${DIRECTIVE}${RULES}`, 'm');
const FOR_LINE = new RegExp(`${DIRECTIVE}-line${RULES}`);
const FOR_NEXT_LINE = new RegExp(`${DIRECTIVE}-next-line${RULES}`);

export const isReadme = (location: string) => /^readme\.(md|markdown)$/i.test(location);

/** The files that the site shows though no skill or plugin has them. The two folders count only beside a config. */
export const isOfSite = (location: string, hasConfigFile: boolean) =>
  isReadme(location) || (hasConfigFile && /^(guides|public)\//.test(location));

export function keysInText(text: string): Key[] {
  const secrets = findSecrets(text);
  const hasDirective = secrets.length > 0 && text.includes('skillsite-disable');
  const isAllSilenced = hasDirective && FOR_FILE.test(text);
  function isSilenced({ name, start }: Secret): boolean {
    const offset = name === PRIVATE_KEY ? text.lastIndexOf('-----BEGIN ', start) : start;
    const lineStart = text.lastIndexOf('\n', offset) + 1;
    const [line = ''] = text.slice(lineStart, offset + 10_000).split('\n', 1);
    const above = text.slice(Math.max(0, lineStart - 1000), lineStart).trimEnd();
    return FOR_LINE.test(line) || FOR_NEXT_LINE.test(above.slice(above.lastIndexOf('\n') + 1));
  }
  return secrets.map((secret) => ({
    ...secret,
    isSilenced: isAllSilenced || (hasDirective && isSilenced(secret)),
  }));
}

/** The real-looking keys of each file that has any. Few do, and the cache says so in one look for all of `files`. */
export function keysAmong<File extends Searched>(
  files: File[],
  { remember }: Pick<Library, 'remember'>,
): [File, Key[]][] {
  if (files.length === 0) return [];
  const keysOf = ({ document, text }: Searched) => keysInText(document?.text ?? text ?? '');
  const digests = files.map(({ document, digest }) => (document ? `${digest}.md` : digest)).join();
  const found = remember(['keys', digests], () =>
    files.map((file, index) => [index, keysOf(file)] as const).filter(([, keys]) => keys.length > 0),
  );
  return found.map(([index, keys]) => [files[index] as File, keys]);
}

/** A patch keeps the key that it removes. */
export function patchOf({ path, vendored }: Skill): Searched[] {
  const text = vendored?.patch;
  return text ? [{ location: `${path}.patch`, text, digest: sha256(text) }] : [];
}

/**
 * The locations of the files that a key keeps from the public. A file that cannot hold a comment is let through by an
 * override for its path. To turn the rule off everywhere is no permission to publish any key.
 */
export function filesWithKeys(groups: Searched[][], library: Library): Set<string> {
  const overrides = library.config.overrides.filter(({ rules }) => rules[KEY_RULE]);
  const isLetThrough = (location: string) =>
    overrides.findLast(({ paths }) => pathMatcher(paths)(location))?.rules[KEY_RULE] === 'off';
  const inText = groups
    .flatMap((files) => keysAmong(files, library))
    .flatMap(([{ location }, keys]) => (keys.some(({ isSilenced }) => !isSilenced) ? location : []));
  const inBytes = library.facts.flatMap(({ kind, location }) => (kind === 'key' ? location : []));
  const given = new Set(inBytes.length > 0 ? groups.flat().map(({ location }) => location) : []);
  const isMeant = (location: string) => given.has(location) || isOfSite(location, library.hasConfigFile);
  return new Set([...inText, ...inBytes.filter(isMeant)].filter((location) => !isLetThrough(location)));
}
