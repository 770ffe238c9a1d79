import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ContentCache } from '../cache/content-cache.ts';
import { Results } from '../cache/results.ts';
import type { FileSource } from '../files/file-source.ts';
import { changesBetween } from '../files/source-changes.ts';
import { APPROVALS_FILE } from '../model/capability.ts';
import { CONFIG_FILE } from '../model/config.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { Library } from '../model/library.ts';
import type { BaseLayer } from '../pins/base-layer.ts';
import { isInstallerLock } from './discover/installed.ts';
import { layoutOf, type Layout } from './discover/layout.ts';
import { placementFacts } from './discover/placement-facts.ts';
import { linkSkills, type Graph } from './link/graph.ts';
import { isManifest } from './plugins/formats.ts';
import { jsonReader, type JsonTrees } from './plugins/json-reader.ts';
import { readPlugins } from './plugins/read-plugins.ts';
import { documentReader } from './read/document-reader.ts';
import { keyFacts } from './read/key-facts.ts';
import { parseSkills, type ParsedSkills } from './read/parse-skills.ts';
import { readBase, touchesBase } from './read/read-base.ts';
import { readConfig } from './read/read-config.ts';
import { readGroupings } from './read/read-groupings.ts';
import { readPages } from './read/read-pages.ts';
import { readRetired } from './read/read-retired.ts';
import { readUnlisted } from './read/read-unlisted.ts';
import type { SkillPass } from './skill-pass.ts';

export interface OpenOptions {
  /** Gives a library of no skills where there are none, in place of an error. */
  allowEmpty?: boolean;
  cache?: ContentCache;
  /** Does more with each skill than parse it. */
  pass?: SkillPass;
  /** Parses a body, and resolves links, only when they are first read: for a look at a few skills of many. */
  lazy?: boolean;
}

/** A library at one moment, with the result of each stage for the next moment to start from. */
export interface Snapshot {
  source: FileSource;
  base: BaseLayer;
  layout: Layout;
  /** The manifests, and the files of hooks and servers. */
  json: JsonTrees;
  parsed: ParsedSkills;
  results: Results;
  graph: Graph;
  library: Library;
}

/** Discovers, reads and links. Each stage reuses what it made `before` from the same inputs. */
export async function takeSnapshot(
  source: FileSource,
  { allowEmpty, cache = new ContentCache(), pass, lazy = false }: OpenOptions,
  before?: Snapshot,
): Promise<Snapshot> {
  const { paths: changed, isSameTree } = before
    ? changesBetween(before.source, source)
    : { paths: new Set<string>(), isSameTree: false };
  if (before && isSameTree && changed.size === 0) return before;

  const isSameConfig = before && source.files.has(CONFIG_FILE) && !changed.has(CONFIG_FILE);
  const [read, base] = await Promise.all([
    isSameConfig ? before.library.config : readConfig(source),
    before && !touchesBase(changed, before.source, source) ? before.base : readBase(source),
  ]);
  const config = before && isDeepStrictEqual(read, before.library.config) ? before.library.config : read;
  const json: JsonTrees = new Map([...(before?.json ?? [])].filter(([location]) => !changed.has(location)));
  const readJson = jsonReader(source, json);
  const isSameLayout =
    isSameTree &&
    config === before?.library.config &&
    base === before.base &&
    ![...changed].some((location) => isManifest(location) || isInstallerLock(location));
  const layout = isSameLayout ? before.layout : await layoutOf(source, config, base, readJson);
  const results = before?.results ?? new Results(cache);
  const reading = { source, skeleton: config.skeleton, cache, results, pass, lazy };
  const parsed = await parseSkills(layout, reading, before && { parsed: before.parsed, changed });
  const graph = await linkSkills({ source, config, base, layout, parsed, lazy }, before?.graph);
  const { plugins, facts: pluginFacts } = await readPlugins(
    graph,
    readJson,
    before && { plugins: before.library.plugins, changed },
  );
  const { marketplaces, facts: manifestFacts } = layout.declared;
  const isEmpty = [graph.skills, base.sources, plugins, marketplaces].every(({ length }) => length === 0);
  if (isEmpty && !allowEmpty) throw noSkills(source, layout);

  const placement = placementFacts(layout, graph, source, config);
  const hasConfigFile = source.files.has(CONFIG_FILE);
  const library: Library = {
    name: source.name,
    config,
    hasConfigFile,
    roots: layout.roots.map(({ root }) => root),
    skills: graph.skills,
    plugins,
    unlisted: await readUnlisted(graph, plugins, before && { unlisted: before.library.unlisted, changed }),
    marketplaces,
    upstream: base.sources,
    ...(await readRetired(source, config)),
    ...(await readGroupings(source)),
    approvalsFile: source.files.has(APPROVALS_FILE) ? await source.read(APPROVALS_FILE) : undefined,
    ...(await readPages(
      source,
      { config, hasConfigFile, locations: layout.locations },
      documentReader(results.remember, lazy),
    )),
    facts: [...base.facts, ...graph.facts, ...placement, ...manifestFacts, ...pluginFacts],
    locations: layout.locations,
    realPathOf: realPathsIn(source),
    remember: results.remember,
    read: source.read,
  };
  library.facts.push(...(await keyFacts(source, library)));
  return { source, base, layout, json, parsed, results, graph, library };
}

/** Apart, so that a library does not keep the snapshots before it alive through a closure. */
function realPathsIn({ files }: FileSource): Library['realPathOf'] {
  return (location) => files.get(location)?.realPath ?? location;
}

function noSkills(source: FileSource, { roots, strays: [stray] }: Layout): SkillsiteError {
  const message = `No skills were found in ${roots.map(({ root }) => posix.join(source.label, root)).join(', ')}.`;
  if (stray) {
    return new SkillsiteError(
      message,
      `${stray} lies elsewhere. List its folder under "roots" in ${CONFIG_FILE}.`,
    );
  }
  const submodule = source.skipped.find(({ reason }) => reason === 'submodule');
  if (submodule) {
    return new SkillsiteError(
      message,
      `The files of the submodule ${submodule.path} are not here. Run "git submodule update --init".`,
    );
  }
  const link = source.skipped.find(({ reason }) => reason === 'link-leads-out');
  const note = link ? ` Links that lead out of the library, such as ${link.path}, are not followed.` : '';
  return new SkillsiteError(
    message + note,
    `A skill is a folder with a SKILL.md. Start one with "skillsite new <name>", or set "roots" in ${CONFIG_FILE}.`,
  );
}
