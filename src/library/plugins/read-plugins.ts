import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import type { FileSource } from '../../files/file-source.ts';
import { readHead } from '../../markdown/read-document.ts';
import type { Fact } from '../../model/facts.ts';
import { limits } from '../../model/limits.ts';
import { isNeverPublished } from '../../model/never-published.ts';
import { pathFrom, type LibraryPath } from '../../model/paths.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import { compareText, slugDispenser, slugify } from '../../model/text.ts';
import { findSkillFolders } from '../discover/discovery.ts';
import type { Layout } from '../discover/layout.ts';
import type { Graph } from '../link/graph.ts';
import { readContent, type FileContent } from '../read/file-content.ts';
import { readMetadata } from '../read/metadata.ts';
import { readAutomation } from './automation.ts';
import { describePlugin } from './describe.ts';
import { kindOf } from './file-kinds.ts';
import type { JsonReader } from './json-reader.ts';
import { skillsByFolder } from './membership.ts';

/** Gives each declared plugin its skills, files, hooks and servers. */
export async function readPlugins(
  graph: Graph,
  read: JsonReader,
  before?: { plugins: Plugin[]; changed: ReadonlySet<LibraryPath> },
): Promise<{ plugins: Plugin[]; facts: Fact[] }> {
  const { source, layout } = graph;
  const facts: Fact[] = [];
  const plugins: Plugin[] = [];
  if (layout.declared.plugins.length === 0) return { plugins, facts };
  const skillsAt = skillsByFolder(graph.layers.flat());
  const skillFiles = new Set(
    graph.layers.flat().flatMap(({ files }) => files.map(({ location }) => location)),
  );
  const unread = await filesOfInternalStrays(layout, source);
  const order = new Map(graph.skills.map((skill, index) => [skill, index]));
  const uniqueSlug = slugDispenser();
  const contents = new Map<LibraryPath, FileContent>();
  for (const { location, digest, text } of before?.plugins.flatMap(({ files }) => files) ?? [])
    if (digest && !before?.changed.has(location))
      contents.set(location, { digest, ...(text !== undefined && { text }) });
  async function withContent(file: Omit<PluginFile, 'kind'>) {
    const content = contents.get(file.location) ?? (await readContent(source, file));
    contents.set(file.location, content);
    return { ...file, ...content };
  }

  for (const declared of layout.declared.plugins) {
    const { root, components, borrowed } = declared;
    const inFolder = layout.pluginFiles.get(root ?? '') ?? [];
    const taken = new Set(borrowed?.size ? inFolder.map((location) => pathFrom(root ?? '.', location)) : []);
    const outside = [...(borrowed ?? [])].flatMap(([location, path]) => (taken.has(path) ? [] : location));
    const locations = [...inFolder, ...outside].filter((location) => {
      const real = source.files.get(location)?.realPath ?? location;
      return !isNeverPublished(real) && !unread.has(real);
    });
    const readable = new Set(locations);
    const { kinds, ...automation } = await readAutomation(declared, (at) => readable.has(at), read, facts);
    function fileAt(location: LibraryPath): Omit<PluginFile, 'kind'>[] {
      const { size = 0, executable = false, realPath } = source.files.get(location) ?? {};
      if (skillFiles.has(location)) return [];
      if (size > limits.fileBytes) {
        facts.push({ kind: 'over-limit', location, limit: 'fileBytes' });
        return [];
      }
      const file = {
        path: borrowed?.get(location) ?? pathFrom(root ?? '.', location),
        location,
        size,
        executable,
        ...(realPath && { realPath }),
      };
      return [file];
    }

    const files = await pMap(locations.flatMap(fileAt), withContent, { concurrency: 64 });
    files.sort((left, right) => compareText(left.path, right.path));
    const placed = declared.skillFolders.flatMap(skillsAt);
    const folders = new Map(placed.map((skill) => [graph.standIns.get(skill) ?? skill, skill.path]));
    plugins.push({
      ...describePlugin(declared),
      slug: uniqueSlug(slugify(declared.name).slice(0, 64) || 'plugin'),
      skills: [...folders.keys()].sort((left, right) => (order.get(left) ?? 0) - (order.get(right) ?? 0)),
      skillFolders: Object.fromEntries(Array.from(folders, ([skill, folder]) => [skill.path, folder])),
      files: files.map((file) => ({ ...file, kind: kinds.get(file.location) ?? kindOf(file, components) })),
      ...automation,
    });
  }
  // Plugins that share a folder find the same faults in it.
  const isFirst = (fact: Fact, index: number) =>
    facts.findIndex((other) => isDeepStrictEqual(other, fact)) === index;
  return { plugins, facts: facts.filter(isFirst) };
}

/** A skill outside the roots is not loaded, but one that is marked internal must not pass as a plugin's files. */
async function filesOfInternalStrays(
  { strays, locations }: Layout,
  source: FileSource,
): Promise<Set<LibraryPath>> {
  const internal = new Set<LibraryPath>();
  for (const entry of strays) {
    const isSmall = (source.files.get(entry)?.size ?? 0) <= limits.markdownBytes;
    const bytes = isSmall ? await source.read(entry).catch(() => undefined) : undefined;
    if (!bytes || readMetadata(readHead(bytes), 'skill').internal) internal.add(entry);
  }
  const places = internal.size === 0 ? [] : findSkillFolders([...locations]);
  return new Set(places.filter(({ entry }) => internal.has(entry)).flatMap(({ files }) => files));
}
