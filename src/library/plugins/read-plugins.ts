import { isDeepStrictEqual } from 'node:util';
import pMap from 'p-map';
import type { Fact } from '../../model/facts.ts';
import { limits } from '../../model/limits.ts';
import { pathFrom, type LibraryPath } from '../../model/paths.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import { compareText, slugDispenser, slugify } from '../../model/text.ts';
import type { Graph } from '../link/graph.ts';
import { readContent, type FileContent } from '../read/file-content.ts';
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
    graph.layers.flat().flatMap(({ received }) => received.map(({ location }) => location)),
  );
  const order = new Map(graph.skills.map((skill, index) => [skill, index]));
  const uniqueSlug = slugDispenser();
  const contents = new Map<LibraryPath, FileContent>();
  for (const { location, digest, text } of before?.plugins.flatMap(({ received }) => received) ?? [])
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
    const locations = [...inFolder, ...outside];
    const readable = new Set(locations);
    const { kinds, ...automation } = await readAutomation(declared, (at) => readable.has(at), read, facts);
    function fileAt(location: LibraryPath): Omit<PluginFile, 'kind'>[] {
      const { size = 0, executable = false, realPath, tracking } = source.files.get(location) ?? {};
      if (skillFiles.has(location)) return [];
      if (size > limits.fileBytes && layout.authored.has(location)) {
        facts.push({ kind: 'over-limit', location, limit: 'fileBytes' });
        return [];
      }
      const file = {
        path: borrowed?.get(location) ?? pathFrom(root ?? '.', location),
        location,
        size,
        executable,
        ...(realPath && { realPath }),
        ...(tracking && { tracking }),
      };
      return [file];
    }

    const files = await pMap(locations.flatMap(fileAt), withContent, { concurrency: 64 });
    files.sort((left, right) => compareText(left.path, right.path));
    const received = files.map((file) => ({
      ...file,
      kind: kinds.get(file.location) ?? kindOf(file, components),
    }));
    const placed = declared.skillFolders.flatMap(skillsAt);
    const folders = new Map(placed.map((skill) => [graph.standIns.get(skill) ?? skill, skill.path]));
    const unit = graph.base.skills.find(({ path }) => path === root);
    plugins.push({
      ...describePlugin(declared),
      ...(source.repositories?.includes(root ?? '') && { isRepository: true }),
      ...(unit?.plugin && {
        vendored: {
          source: unit.source,
          name: unit.plugin.name,
          otherNames: unit.plugin.otherNames ?? [],
          patch: unit.patch,
        },
      }),
      slug: uniqueSlug(slugify(declared.name).slice(0, 64) || 'plugin'),
      skills: [...folders.keys()].sort((left, right) => (order.get(left) ?? 0) - (order.get(right) ?? 0)),
      skillFolders: Object.fromEntries(Array.from(folders, ([skill, folder]) => [skill.path, folder])),
      files: received.filter(({ location }) => layout.authored.has(location)),
      received,
      ...automation,
    });
  }
  // Plugins that share a folder find the same faults in it.
  const isFirst = (fact: Fact, index: number) =>
    facts.findIndex((other) => isDeepStrictEqual(other, fact)) === index;
  return { plugins, facts: facts.filter(isFirst) };
}
