import { posix } from 'node:path';
import { textOf, type JsonNode, type JsonTree } from '../../files/json-tree.ts';
import type { Fact, PluginFault } from '../../model/facts.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { PluginFormat } from '../../model/agents.ts';
import type { Stated } from '../../model/plugin.ts';
import { ABOUT_PLUGIN, CLAUDE_FILES, OTHER_FILES } from './claude-schema.ts';
import { mismatches } from './shapes.ts';

/** A JSON file of a plugin or marketplace, which records the faults that are found in it. */
export class ManifestFile {
  readonly location: LibraryPath;
  readonly format: PluginFormat;
  /** The agent whose schema the file must meet. Claude Code holds a bare plugin.json to its own, yet loads nothing from it. */
  readonly schema: PluginFormat;
  readonly top?: JsonNode;
  readonly isBroken: boolean;
  readonly #facts: Fact[];
  readonly #reported = new Set<string>();

  constructor(
    location: LibraryPath,
    format: PluginFormat,
    { top, problem }: JsonTree,
    facts: Fact[],
    schema = format,
  ) {
    this.location = location;
    this.format = format;
    this.schema = schema;
    this.top = top;
    this.isBroken = problem !== undefined;
    this.#facts = facts;
    if (problem) {
      facts.push({ kind: 'plugin-json', location, format: schema, ...problem });
    }
  }

  /** In broken JSON, any other fault may only follow from the first. Plugins that share the file report a fault once. */
  report({ position }: JsonNode, fault: PluginFault, format = this.format): void {
    const key = JSON.stringify({ ...fault, position, plugin: undefined });
    if (this.isBroken || this.#reported.has(key)) return;
    this.#reported.add(key);
    this.#facts.push({ ...fault, location: this.location, format, position });
  }

  /** Reports each way in which the file is not what its agent expects of that kind of file. */
  check(kind: keyof typeof CLAUDE_FILES): void {
    const shape = (this.schema === 'claude' ? CLAUDE_FILES : OTHER_FILES)[kind];
    for (const { node, ...fault } of shape && this.top ? mismatches(shape, this.top) : []) {
      const stillLoads =
        kind === 'manifest' && Object.hasOwn(ABOUT_PLUGIN, /^\w*/.exec(fault.key)?.[0] ?? '');
      this.report(node, { kind: 'plugin-field', ...fault, stillLoads }, this.schema);
    }
  }

  stated(node: JsonNode | undefined): Stated | undefined {
    const text = textOf(node);
    return node && text !== undefined
      ? { text, location: this.location, position: node.position }
      : undefined;
  }
}

/** An object in a manifest that describes a plugin. */
export interface Description {
  kind: 'entry' | 'manifest';
  file: ManifestFile;
  node?: JsonNode;
}

/** Where a manifest's path leads from `folder`, or undefined if it leaves that folder. */
export function resolveIn(folder: LibraryPath, written: string): LibraryPath | undefined {
  const path = posix.join(written.replace(/^\$\{\w*PLUGIN_ROOT\}/, '.').replaceAll('\\', '/'), '.');
  if (/^(\/|~|[a-z]:|\.\.(\/|$))/i.test(path)) return undefined;
  return posix.join(folder, path);
}
