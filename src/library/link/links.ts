import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { slug as anchorFor } from 'github-slugger';
import { parseWikilink } from '../../markdown/wikilinks.ts';
import { SKILL_FOLDER_VARIABLE } from '../../model/agents.ts';
import type { Reference } from '../../model/document.ts';
import { once } from '../../model/lazy.ts';
import { sourcesOf, type Link, type LinkTarget, type Skill, type SkillFile } from '../../model/skill.ts';
import { slugify } from '../../model/text.ts';
import { PLUGIN_ROOT_PREFIX } from '../plugins/root-paths.ts';
import type { LocationIndex } from './location-index.ts';

export interface LinkScope {
  index: LocationIndex;
  /** By bare name, by `plugin:name` and by `@source:name`. */
  byName: Map<string, Skill>;
  /** The names that `upstream.json` lists. */
  pinned: Set<string>;
}

interface Origin extends LinkScope {
  skill: Skill;
  file: SkillFile;
}

const HAS_SCHEME = /^([a-z][a-z0-9+.-]*:|\/\/)/i;
const PLACEHOLDER = /[<>{}*$|]|\.{3}|…/;
const FROM_SKILL_FOLDER = new RegExp(`^${SKILL_FOLDER_VARIABLE}/`);
const exists = (target: LinkTarget) => target.kind !== 'missing' && target.kind !== 'outside';

/** Returns a function that gives the links of one of the skill's files. */
export function linkResolver(skill: Skill, scope: LinkScope): (file: SkillFile) => Link[] {
  const wikilinks = once(() => wikilinkResolver(skill, scope));
  return (file) => {
    // A spread would give each its own shape, which makes every look-up below slow.
    const origin = { index: scope.index, byName: scope.byName, pinned: scope.pinned, skill, file };
    const links: Link[] = [];
    for (const reference of file.document?.references ?? []) {
      const { kind, value, start, end, context } = reference;
      const target = kind === 'wikilink' ? wikilinks()(value, file) : resolveReference(reference, origin);
      if (target) links.push({ kind, value, start, end, context, target });
    }
    return links;
  };
}

function resolveReference({ kind, value }: Reference, origin: Origin): LinkTarget | undefined {
  if (kind === 'link' || kind === 'image') return resolveDestination(value, origin);
  if (value.includes(' ')) return undefined;
  const named = byName(value.replace(/^[/@$]/, ''), origin);
  if (named) return named.kind === 'file' && named.skill === origin.skill ? undefined : named;
  return kind === 'code' && /[./]/.test(value) ? resolveCodePath(value, origin) : undefined;
}

/** A bare name means the skill of the same plugin or source before any other, and never one that came from elsewhere. */
function byName(
  written: string,
  { byName, pinned, skill: from }: Omit<Origin, 'file'>,
  anchor?: string,
): LinkTarget | undefined {
  const name = written.includes(':') ? written.replace(/^[\w-]+:/, '') : written;
  const home = from.vendored?.source;
  const exact = name === written ? undefined : (byName.get(written) ?? byName.get(`@${written}`));
  let skill = !home || (exact && sourcesOf(exact).includes(home)) ? exact : undefined;
  for (const plugin of from.plugins) skill ??= byName.get(`${plugin}:${name}`);
  skill ??= (home && byName.get(`@${home.slug}:${name}`)) ?? exact;
  const any = skill ? undefined : byName.get(name);
  if (any && (!home || (any.vendored?.source ?? home).origin === home.origin)) skill = any;
  if (skill) return { kind: 'file', skill, file: skill.entry, anchor };
  return pinned.has(name) ? { kind: 'pinned', name } : undefined;
}

function resolveDestination(destination: string, origin: Origin): LinkTarget | undefined {
  if (destination === '' || HAS_SCHEME.test(destination)) return undefined;
  const [, written = '', fragment] = /^([^#?]*)[^#]*(?:#(.*))?$/s.exec(destination) ?? [];
  const anchor = fragment ? unescape(fragment) : undefined;
  if (written === '') return { kind: 'file', skill: origin.skill, file: origin.file, anchor };
  const path = unescape(written).replace(FROM_SKILL_FOLDER, '');
  if (PLUGIN_ROOT_PREFIX.test(path)) return inPlugin(path.replace(PLUGIN_ROOT_PREFIX, ''), anchor, origin);
  const target = resolvePath(path, anchor, origin);
  if (exists(target)) return target;
  return PLACEHOLDER.test(path) ? undefined : (inPlugin(path, anchor, origin) ?? target);
}

function resolveCodePath(code: string, origin: Origin): LinkTarget | undefined {
  const [path = '', anchor] = code.replace(FROM_SKILL_FOLDER, '').split('#');
  if (PLUGIN_ROOT_PREFIX.test(path)) return inPlugin(path.replace(PLUGIN_ROOT_PREFIX, ''), anchor, origin);
  if (!/\w\/|\w\.\w/.test(path) || /^[/~]|[\s:=()[\],\\]/.test(path) || PLACEHOLDER.test(path))
    return undefined;
  const target = resolvePath(path, anchor, origin);
  const isItself = target.kind === 'file' && target.file === origin.file;
  if (isItself || target.kind === 'outside') return undefined;
  if (exists(target) || (target.kind === 'missing' && target.caseMatch)) return target;
  // A bare `package.json` means the reader's own, so only a path is looked for at the library's top.
  if (!/\w\/./.test(path)) return undefined;
  const atTop = inPlugin(path, anchor, origin) ?? origin.index.at(path, anchor);
  return exists(atTop) ? atTop : target;
}

/** What lies at a path from the folder of the skill's plugin, if anything does. */
function inPlugin(
  path: string,
  anchor: string | undefined,
  { index, skill }: Origin,
): LinkTarget | undefined {
  if (skill.pluginRoot === undefined || path.startsWith('..')) return undefined;
  const target = index.at(`${skill.pluginRoot}/${path}`, anchor);
  return exists(target) ? target : undefined;
}

/** Tries the file's folder, then the skill's (as the spec advises), then a sibling in another layer. */
function resolvePath(path: string, anchor: string | undefined, origin: Origin): LinkTarget {
  const { index, skill, file } = origin;
  if (path.startsWith('/')) return index.at(`.${path}`, anchor);
  const folder = posix.dirname(file.location);
  const skillFolder = posix.dirname(skill.entry.location);
  const direct = index.at(`${folder}/${path}`, anchor);
  if (exists(direct) || (folder === skillFolder && !path.includes('..'))) return direct;
  const fromSkill = index.at(`${skillFolder}/${path}`, anchor);
  if (exists(fromSkill) && !path.startsWith('..')) return fromSkill;

  // Installed skills lie side by side, whatever layer or group they came from.
  const installed = posix.join(skill.name, posix.dirname(file.path), path);
  const [name = '', ...rest] = installed.split('/');
  const sibling = name === skill.name ? undefined : byName(name, origin, anchor);
  if (sibling?.kind === 'pinned') return sibling;
  if (sibling?.kind === 'file') {
    const inner = rest.join('/');
    return inner === '' || inner === 'SKILL.md'
      ? sibling
      : index.at(`${sibling.skill.path}/${inner}`, anchor);
  }
  const hasCaseMatch = (target: LinkTarget) => target.kind === 'missing' && target.caseMatch !== undefined;
  return !hasCaseMatch(direct) && hasCaseMatch(fromSkill) ? fromSkill : direct;
}

function wikilinkResolver(skill: Skill, scope: LinkScope) {
  const bare = (path: string) => path.replace(/\.md$/i, '');
  const keyOf = (path: string) =>
    bare(path)
      .split('/')
      .map((part) => slugify(part) || part)
      .join('/');
  const filesBy = (key: (path: string) => string) => {
    // Of two with one key, the later entry stays: a whole path beats a name, and Markdown beats the rest.
    const files = skill.files.toReversed().sort((a, b) => Number(!b.document) - Number(!a.document));
    return new Map([
      ...files.map((file) => [key(posix.basename(file.path)), file] as const),
      ...files.map((file) => [key(file.path), file] as const),
    ]);
  };
  let exact: Map<string, SkillFile> | undefined;
  let loose: Map<string, SkillFile> | undefined;
  const nodeFor = (name: string, from: SkillFile) => {
    [exact, loose] = [exact ?? filesBy(bare), loose ?? filesBy(keyOf)];
    const beside = posix.join(posix.dirname(from.path), name);
    const asTyped = exact.get(bare(beside)) ?? exact.get(bare(name));
    return asTyped ?? loose.get(keyOf(beside)) ?? loose.get(keyOf(name));
  };
  const usesNodes = skill.files.some(
    (file) =>
      (file.document && file.path.startsWith('nodes/')) ||
      file.document?.references.some(
        ({ kind, value }) => kind === 'wikilink' && nodeFor(parseWikilink(value).node, file)?.document,
      ),
  );

  return (value: string, from: SkillFile): LinkTarget | undefined => {
    const { node, anchor: part } = parseWikilink(value);
    const anchor = part && anchorFor(part);
    const file = node === '' ? from : nodeFor(node, from);
    if (file) return { kind: 'file', skill, file, anchor };
    const missing = { kind: 'missing', location: posix.join(skill.path, node) } as const;
    return byName(node, { ...scope, skill }, anchor) ?? (usesNodes ? missing : undefined);
  };
}
