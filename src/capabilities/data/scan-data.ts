// Files that are no programs, and yet tell a tool what to run or install.
import { nodeOfData, oneOrMany, parseJsonTree, textOf, type JsonNode } from '../../files/json-tree.ts';
import { hooksIn, serversIn } from '../../library/plugins/handlers.ts';
import { parseYaml } from '../../markdown/parse-yaml.ts';
import type { Handler } from '../../model/plugin.ts';
import type { Position } from '../../model/position.ts';
import { scanAutomatic } from '../automatic.ts';
import { hostOf } from '../hosts.ts';
import { loadParser } from '../load-parser.ts';
import { scanDownloads } from '../shell/scan-shell.ts';
import type { Scan } from '../sighting.ts';
import { scanDockerfile, scanMakefile, scanRequirements } from './recipes.ts';

/** By a file's name. The first that fits is its format. */
const FORMATS = {
  dockerfile: /(^|[/.])(docker|container)file(\.(?!md$)[\w-]+)?$/i,
  makefile: /(^|\/)((gnu)?makefile|justfile)$|\.mk$/i,
  requirements: /(^|\/)([\w-]*requirements[\w.-]*|requirements\/[\w-]+)\.(txt|in)$/i,
  'package.json': /(^|\/)package\.json$/,
  pyproject: /(^|\/)pyproject\.toml$/,
  toml: /\.toml$/i,
  yaml: /\.ya?ml$/i,
  json: /\.json[c5]?$/i,
};
const RECIPES = { dockerfile: scanDockerfile, makefile: scanMakefile, requirements: scanRequirements };
/** Most data has none of the keys that are read, and is not worth parsing. */
const MAY_RUN =
  /\b(run|script|bash|pwsh|cmds?|command|image)["']?\s{0,9}[:=]|mcp|"servers"|"hooks"|\\u00[67]/i;
const SERVERS = /^(mcpServers|mcp_servers|servers|mcp|context_servers|lspServers)$/;
const DEPENDENCIES = /^((dev|optional)-?)?dependencies$|^dependency-groups$/i;

export type DataFormat = keyof typeof FORMATS;

export const isDataFormat = (name: string): name is DataFormat => Object.hasOwn(FORMATS, name);

export const dataFormatOf = (path: string) =>
  (Object.keys(FORMATS) as DataFormat[]).find((format) => FORMATS[format].test(path));

export function scanData(format: DataFormat, text: string, scan: Scan): void {
  if (format === 'dockerfile' || format === 'makefile' || format === 'requirements')
    return RECIPES[format](text, scan);
  const isManifest = format === 'package.json' || format === 'pyproject';
  const { top, isWhole } = isManifest || MAY_RUN.test(text) ? treeOf(format, text) : {};
  if (!isWhole) scanDownloads(text, 0, scan);
  if (!isWhole && isManifest) scan.giveUp();
  if (!top) return;
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = ({ line, column }: Position) => (lineStarts[line - 1] ?? 0) + column - 1;

  function visit(key: string, node: JsonNode): void {
    const [value, at] = [textOf(node), offsetOf(node.position)];
    const handlers = handlersIn(key, node);
    const commands = handlers.filter((one) =>
      'event' in one ? one.type !== 'unknown' : (one.command ?? one.url),
    );
    // Whether an agent loads this file cannot be told from here.
    for (const handler of commands)
      scanAutomatic(handler, lineStarts[handler.line - 1] ?? 0, scan, 'mention');
    if (commands.length > 0) return;
    if (isManifest && DEPENDENCIES.test(key)) return seePackages(node);
    if (format === 'package.json' && key === 'scripts') return node.members?.forEach(seeScript);
    if (value && format === 'yaml' && key === 'image')
      scan.embedded('shell', `docker pull ${value}`, at, true);
    else if (value && format === 'yaml' && /^(run|(\w+_)?script|bash|pwsh|cmds?|command)$/.test(key))
      scan.embedded(key === 'pwsh' ? 'powershell' : key === 'run' ? 'shell' : 'unlabelled', value, at, true);
    else if (value && key === 'command' && !value.includes('://'))
      scan.aside().embedded('unlabelled', value, at, true);
    else if (value && isWhole && /\b(curl|wget|irm|iwr) /.test(value))
      scanDownloads(value, 0, {
        ...scan,
        embedded: (language, command) => scan.embedded(language, command, at, true),
      });
    for (const item of node.items ?? []) visit(key, item);
    for (const [inner, member] of node.members ?? []) visit(inner, member);
  }

  function seeScript(node: JsonNode, name: string): void {
    const [command = '', at] = [textOf(node), offsetOf(node.position)];
    if (/^((pre|post)?install|(pre|post)?prepare)$/.test(name)) scan.see('runs-automatically', command, at);
    scan.embedded('shell', command, at, true);
  }

  /** A list of requirements, a map from names to versions, or a map of such lists. */
  function seePackages(list: JsonNode): void {
    for (const [key, node] of list.members ?? oneOrMany(list).map((item) => ['', item] as const)) {
      const [spec = '', at] = [textOf(node), offsetOf(node.position)];
      const name = /^npm:(@?[^@]+)/.exec(spec)?.[1] ?? (key || /^[\w.-]+/.exec(spec)?.[0]);
      if (node.items) seePackages(node);
      else if (name && name !== 'python' && !/^(file|link|workspace):/.test(spec)) {
        const address = /(git\+)?\w+:\/\/\S+|^(github:)?[\w-]+\/\S+/.exec(spec)?.[0];
        const host = hostOf(address ?? '');
        scan.see('installs-package', name, at, address ? { detail: `${name} ${address}` } : undefined);
        if (host) scan.see('contacts-host', host, at);
      }
    }
  }
  visit('', top);
}

/** A sample may show one server alone, without the key that holds the servers. */
function handlersIn(key: string, node: JsonNode): Handler[] {
  const [{ members }, declarer] = [node, { location: '' }];
  if (!members) return [];
  if (key === 'hooks') return hooksIn(node, declarer);
  if (SERVERS.test(key)) return serversIn(node, 'mcp', declarer);
  const isServer =
    (members.has('command') && members.has('args')) || /^(https?|sse)$/.test(textOf(node, 'type') ?? '');
  return isServer ? serversIn({ ...node, members: undefined, items: [node] }, 'mcp', declarer) : [];
}

/** `uv run` installs what a script lists in its `# /// script` block, which is TOML (PEP 723). */
export function scanScriptBlock(source: string, scan: Scan): void {
  const { 0: block, index = 0 } = /^# \/\/\/ script\n(?:#.*\n){0,200}?# \/\/\/$/m.exec(source) ?? {};
  if (!block) return;
  const see: Scan['see'] = (kind, subject, at, particulars) =>
    scan.see(kind, subject, index + at, particulars);
  scanData('pyproject', block.replace(/^#(?! \/\/\/)/gm, ' '), { ...scan, see });
}

function treeOf(format: DataFormat, text: string): { top?: JsonNode; isWhole?: boolean } {
  if (format === 'json' || format === 'package.json') {
    // A fence often shows only some members of an object.
    const { top, problem } = parseJsonTree(/^\s+"/.test(text) ? `{${text.slice(1)}}` : text, {
      allowTrailingComma: true,
    });
    return { top, isWhole: !problem };
  }
  try {
    if (format !== 'yaml')
      return { top: nodeOfData(loadParser('smol-toml').parse(text, { maxDepth: 100 }), text), isWhole: true };
    const documents = text.split(/^---$/m).map((part) => parseYaml(part));
    const data = documents.map(({ document, isSafe }): unknown => isSafe && document.toJS());
    return { top: nodeOfData(data, text), isWhole: documents.every(({ fault }) => !fault) };
  } catch {
    // Each parser has errors of its own for broken text, and for aliases that multiply.
    return {};
  }
}
