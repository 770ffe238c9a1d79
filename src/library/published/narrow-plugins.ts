import { posix } from 'node:path';
import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { pathMatcher } from '../path-matcher.ts';
import { isOnThisMachine } from './narrow-sources.ts';
import { withoutPrivateWords } from './private-text.ts';
import { usedFiles } from './used-files.ts';
import { publicValue } from './without-credentials.ts';
import { patchOf } from '../../pins/patch-text.ts';
import { findSecrets } from '../../model/secrets.ts';

/** The library's own settings and records, which a plugin at its top would otherwise carry. */
export const isOwnRecord = (location: string) =>
  /^(skillsite\.[^/]+|upstream\.(lock\.)?json)$/.test(location);

/** A patch to one of these would show the credentials that its published copy has lost. */
const SETTINGS = /(mcp|hooks|plugin|lsp)\.json$/;

/** False for a plugin whose skills are all hidden, whatever else it has, and for one that lies on the builder's machine. */
export function isOffered({ root, remote, skills }: Plugin, kept: Set<Skill>, { facts }: Library): boolean {
  if (root === undefined) return !isOnThisMachine(remote?.address ?? '');
  if (skills.length > 0) return skills.some((skill) => kept.has(skill));
  // The skills that git ignores are not loaded.
  return !facts.some(
    ({ kind, location }) => kind === 'private-folder' && isWithin(posix.join(root, 'skills'), location),
  );
}

/**
 * The files that a plugin may publish outside its skills. In a folder of its own, those are what git tracks. At the top
 * of a repository, or with no git to ask, it must also use them. The config's `publish` adds more.
 */
export function permittedFiles(
  plugin: Plugin,
  library: Library,
  { kept, isHidden }: { kept: Set<Skill>; isHidden(location: string): boolean },
): PluginFile[] {
  const files = plugin.files.filter(({ location }) => !isHidden(location) && !isOwnRecord(location));
  // The lock chose these.
  if (isWithin(UPSTREAM_FOLDER, plugin.root ?? '.')) return files;
  const mustBeUsed = ({ tracking }: PluginFile) =>
    plugin.root === '.' || plugin.isRepository || tracking === 'no-git';
  const known = files.filter(({ tracking }) => tracking !== 'untracked');
  const skills = plugin.skills.filter((skill) => kept.has(skill));
  const used = known.some(mustBeUsed) ? usedFiles({ ...plugin, skills, files: known }, library) : undefined;
  const isAdded = pathMatcher(library.config.publish ?? []);
  return files.filter(
    (file) =>
      (file.tracking !== 'untracked' && (!mustBeUsed(file) || used?.has(file))) ||
      isAdded(file.location) ||
      isAdded(file.path),
  );
}

/** A copy with only the published `files` and `skills`, and with no credential or private name in its settings. */
export function narrowPlugin(
  plugin: Plugin,
  files: PluginFile[],
  skills: Map<string, Skill>,
  {
    upstream,
    remember,
    namesPrivate,
  }: Pick<Library, 'upstream' | 'remember'> & { namesPrivate(text: string): boolean },
): Plugin {
  const { skills: own, skillFolders, vendored } = plugin;
  const source = upstream.find(({ slug }) => slug === vendored?.source.slug);
  const declaring = new Set([...files, ...plugin.declarations].map(({ location }) => location));
  const skillFiles = new Set(
    own.flatMap(({ path }) => skills.get(path)?.files.map(({ location }) => location) ?? []),
  );
  const isShown = ({ location }: { location: string }) => declaring.has(location) || skillFiles.has(location);
  const patch =
    vendored?.patch &&
    patchOf(
      vendored.patch,
      (path) => isShown({ location: `${plugin.root}/${path}` }) && !SETTINGS.test(path),
    );
  // What another repository says of its own plugin tells nothing of this library.
  const open = <Value extends object>(value: Value) =>
    plugin.remote ? value : withoutPrivateWords(value, namesPrivate);
  const described = {
    ...open(plugin),
    ...{ skills: [], files: [], received: [], vendored: undefined },
    definition: open(plugin.definition),
    hooks: plugin.hooks.filter(isShown),
    servers: plugin.servers.filter(isShown),
  };
  return {
    ...remember(['public-plugin', JSON.stringify(described)], () => publicValue(described)),
    skills: own.flatMap(({ path }) => skills.get(path) ?? []),
    skillFolders: Object.fromEntries(Object.entries(skillFolders).filter(([path]) => skills.has(path))),
    files,
    received: files,
    unpublished: plugin.received.filter(
      ({ location, tracking }) => !declaring.has(location) && tracking !== 'untracked',
    ).length,
    ...(vendored &&
      source && {
        vendored: {
          ...vendored,
          source,
          patch: patch && findSecrets(patch).length === 0 ? patch : undefined,
        },
      }),
  };
}
