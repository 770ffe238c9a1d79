import { posix } from 'node:path';
import type { FileSource } from '../files/file-source.ts';
import { isWithin } from '../model/paths.ts';
import { folderSource } from '../files/folder-source.ts';
import { readDocument } from '../markdown/read-document.ts';
import { CONFIG_FILE, type Config } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Fact } from '../model/facts.ts';
import type { Library } from '../model/library.ts';
import { limits } from '../model/limits.ts';
import type { Skill } from '../model/skill.ts';
import { formatCount } from '../model/text.ts';
import type { BaseLayer } from '../pins/base-layer.ts';
import { LOCK_FILE, MANIFEST_FILE, UPSTREAM_FOLDER } from '../pins/layout.ts';
import { findLooseFiles, findSkillFolders, isSkillFile } from './discover/discovery.ts';
import { mergeLayers } from './link/layers.ts';
import { resolveLinks } from './link/links.ts';
import { LocationIndex } from './link/location-index.ts';
import { pathMatcher } from './path-matcher.ts';
import { emptyFolderFacts, outsideRootsFacts, skippedFacts } from './discover/placement-facts.ts';
import { readConfig } from './read/read-config.ts';
import { readLayer } from './read/read-layer.ts';
import type { SkillReading } from './read/read-skill.ts';
import { relateSkills } from './link/relations.ts';
import { sectionNamer } from './read/sections.ts';

export interface LoadOptions {
  /** Gives a library of no skills where there are none, in place of an error. */
  allowEmpty?: boolean;
  /** Stands in for the Markdown reader, so that a cache can answer for it. */
  readDocument?: typeof readDocument;
}

/** Reads a library and merges its base layer. Runs none of its code and uses no network. */
export async function loadLibrary(
  from: string | FileSource = '.',
  options: LoadOptions = {},
): Promise<Library> {
  const source = typeof from === 'string' ? await folderSource(from, UPSTREAM_FOLDER, CONFIG_FILE) : from;
  const [config, base] = await Promise.all([readConfig(source), baseLayerOf(source)]);
  const isExcluded = pathMatcher(config.exclude);
  const isOwn = (location: string) => !isWithin(UPSTREAM_FOLDER, location) && !isExcluded(location);
  const locations = [...source.files.keys()];
  const own = locations.filter(isOwn);
  const roots = rootsOf(config, own);
  const rootOf = (location: string) => roots.findLast((root) => isWithin(root, location));
  const reading: SkillReading = {
    source,
    readDocument: options.readDocument ?? readDocument,
    sectionKindOf: sectionNamer(config.skeleton),
    facts: [],
  };

  const layouts = roots.map((root) => {
    const inRoot = own.filter((location) => rootOf(location) === root);
    const folders = findSkillFolders(inRoot);
    const skillsFolders = new Set(root !== '.' || source.name === 'skills' || config.roots ? [root] : []);
    return { root, inRoot, places: [...folders, ...findLooseFiles(inRoot, skillsFolders, folders)] };
  });
  const vendored = new Map(base.skills.map((skill) => [skill.path, skill]));
  const vendoredAt = (path: string) => vendored.get(path.split('/', 3).join('/'));
  const basePlaces = findSkillFolders(
    locations.filter((location) => vendoredAt(location) && !isExcluded(location)),
  );
  if (layouts.reduce((sum, { places }) => sum + places.length, basePlaces.length) > limits.skills) {
    const message = `The library has more than ${formatCount(limits.skills)} skills, which is the limit.`;
    throw new SkillsiteError(message, `Narrow it with "roots" or "exclude" in ${CONFIG_FILE}.`);
  }

  const layers = [await readLayer(basePlaces, UPSTREAM_FOLDER, reading)];
  for (const skill of layers[0] ?? []) {
    const { source: upstream, patch, path } = vendoredAt(skill.path) ?? {};
    skill.layer = 'base';
    skill.group = '';
    skill.vendored = upstream && { source: upstream, patch: path === skill.path ? patch : undefined };
  }
  const misplaced: Fact[][] = [];
  for (const { root, inRoot, places } of layouts) {
    const layer = await readLayer(places, root, reading);
    const bare = (source.emptyFolders ?? []).filter((path) => isOwn(path) && rootOf(path) === root);
    misplaced.push(emptyFolderFacts([...inRoot, ...bare.map((path) => `${path}/`)], root, layer));
    if (config.roots && layer.length === 0)
      misplaced.push([{ kind: 'empty-root', location: CONFIG_FILE, root }]);
    layers.push(layer);
  }

  const { skills, copies, facts } = await mergeLayers(layers, source);
  const outside = own.filter((location) => rootOf(location) === undefined);
  const skipped = source.skipped.filter(({ path }) => isOwn(path) && rootOf(path) !== undefined);
  if (skills.length === 0 && base.sources.length === 0 && !options.allowEmpty) {
    throw noSkills(source, roots, outside);
  }
  connect(skills, copies, locations, new Set(base.sources.flatMap((upstream) => upstream.skills)));
  const copied = new Set([...copies.keys()].map(({ path }) => path));
  return {
    name: source.name,
    config,
    hasConfigFile: source.files.has(CONFIG_FILE),
    roots,
    skills,
    upstream: base.sources,
    facts: [
      ...base.facts,
      ...reading.facts.filter(({ skill }) => !skill || !copied.has(skill.path)),
      ...misplaced.flat(),
      ...facts,
      ...skippedFacts(skipped, skills),
      ...outsideRootsFacts(outside, roots, source, layers.flat()),
    ],
    locations: new Set(locations),
    read: source.read,
  };
}

/** Its code is slow to load, and most libraries have no base layer. */
async function baseLayerOf(source: FileSource): Promise<BaseLayer> {
  const paths = [MANIFEST_FILE, LOCK_FILE];
  const isPinned = paths.some(
    (file) => source.files.has(file) || source.skipped.some(({ path }) => path === file),
  );
  if (!isPinned) return { sources: [], skills: [], facts: [] };
  return (await import('../pins/base-layer.ts')).readBaseLayer(source);
}

function rootsOf(config: Config, locations: string[]): string[] {
  if (config.roots) {
    return [
      ...new Set(config.roots.map((root) => posix.normalize(root.replaceAll('\\', '/')).replace(/\/$/, ''))),
    ];
  }
  const isOneSkill = locations.some((location) => !location.includes('/') && isSkillFile(location));
  return !isOneSkill && locations.some((location) => location.startsWith('skills/')) ? ['skills'] : ['.'];
}

function connect(skills: Skill[], copies: Map<Skill, Skill>, locations: string[], pinned: Set<string>): void {
  const shown = new Set(skills);
  const byName = new Map(skills.toReversed().map((skill) => [skill.name, skill]));
  const hidden = [...copies.keys(), ...skills.flatMap((skill) => skill.overrides)];
  const standIns = new Map(
    hidden.map((skill) => [skill, byName.get((copies.get(skill) ?? skill).name) ?? skill]),
  );
  const index = new LocationIndex(locations, skills, standIns);
  for (const skill of skills) {
    if (skill.parent && !shown.has(skill.parent)) skill.parent = undefined;
    skill.children = skill.children.filter((child) => shown.has(child));
    resolveLinks(skill, { index, byName, pinned });
  }
  relateSkills(skills);
}

function noSkills(source: FileSource, roots: string[], outside: string[]): SkillsiteError {
  const message = `No skills were found in ${roots.map((root) => posix.join(source.label, root)).join(', ')}.`;
  const stray = outside.find(isSkillFile);
  if (stray) {
    return new SkillsiteError(
      message,
      `${stray} lies elsewhere. List its folder under "roots" in ${CONFIG_FILE}.`,
    );
  }
  const link = source.skipped.find(({ reason }) => reason === 'link-leads-out');
  const note = link ? ` Links that lead out of the library, such as ${link.path}, are not followed.` : '';
  return new SkillsiteError(
    message + note,
    `A skill is a folder with a SKILL.md. Start one with "skillsite new <name>", or set "roots" in ${CONFIG_FILE}.`,
  );
}
