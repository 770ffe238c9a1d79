import { posix } from 'node:path';
import { textOf, type JsonNode } from '../../files/json-tree.ts';
import type { LibraryPath } from '../../model/paths.ts';
import type { Marketplace, RemoteSource } from '../../model/plugin.ts';
import { withoutCredentials } from '../../pins/credentials.ts';
import { resolveIn, type Description, type ManifestFile } from './manifest-file.ts';
import type { Tree } from './tree.ts';

/** Has neither `root` nor `remote` when its source leads nowhere. */
export interface Entry extends Description {
  name: string;
  node: JsonNode;
  root?: LibraryPath;
  remote?: RemoteSource;
}

/** The key that holds a source's address, where that is not `url`. */
const ADDRESS_KEYS = new Map([
  ['github', 'repo'],
  ['npm', 'package'],
  ['command', 'command'],
]);

export function readMarketplace(
  file: ManifestFile,
  tree: Tree,
  home: LibraryPath,
): { marketplace: Marketplace; entries: Entry[] } {
  const { top, format, location } = file;
  file.check('marketplace');
  const member = (key: string) => top?.members?.get(key);
  const [metadata, owner] = [member('metadata'), member('owner')];
  const ownerName = textOf(owner, 'name');

  const firsts = new Map<string, JsonNode>();
  const entries = (member('plugins')?.items ?? []).flatMap((node): Entry[] => {
    const [nameNode, name] = [node.members?.get('name'), textOf(node, 'name')];
    if (!nameNode || name === undefined) return [];
    const first = firsts.get(name);
    if (first) file.report(nameNode, { kind: 'plugin-repeated', name, firstLine: first.position.line });
    else firsts.set(name, nameNode);
    const source = node.members?.get('source');
    const place = source && placeOf(name, source, file, tree, home, textOf(metadata, 'pluginRoot'));
    return [{ kind: 'entry', file, node, name, ...place }];
  });

  const marketplace = {
    format,
    location,
    name: textOf(top, 'name'),
    namePosition: member('name')?.position,
    displayName: textOf(top, 'displayName') ?? textOf(member('interface'), 'displayName'),
    description: textOf(top, 'description') ?? textOf(metadata, 'description'),
    version: textOf(top, 'version') ?? textOf(metadata, 'version'),
    owner: ownerName
      ? { name: ownerName, email: textOf(owner, 'email'), url: textOf(owner, 'url') }
      : undefined,
    renames: Object.fromEntries(
      Array.from(member('renames')?.members ?? [], ([old, node]) => [old, textOf(node) ?? null]),
    ),
    trusted: member('allowCrossMarketplaceDependenciesOn')?.items?.flatMap((item) => textOf(item) ?? []),
    removesDeleted: member('forceRemoveDeletedPlugins')?.value === true || undefined,
  };
  return { marketplace, entries };
}

function placeOf(
  plugin: string,
  source: JsonNode,
  file: ManifestFile,
  tree: Tree,
  home: LibraryPath,
  pluginRoot: string | undefined,
): Pick<Entry, 'root' | 'remote'> {
  const isClaude = file.format === 'claude';
  const path = textOf(source) ?? (isClaude ? undefined : localPathOf(source));
  if (path === undefined) return { remote: remoteOf(source) };

  const fault = { kind: 'plugin-path', plugin, key: 'source', path: withoutCredentials(path) } as const;
  const isBare = !/^\.$|[\\/]/.test(path);
  const prefixed = pluginRoot !== undefined && (isBare || !isClaude) ? [posix.join(pluginRoot, path)] : [];
  const candidates = [...prefixed, path].flatMap((candidate) => resolveIn(home, candidate) ?? []);
  const root = candidates.find((candidate) => tree.isFolder(candidate));
  const [meant] = candidates;
  if (meant === undefined) file.report(source, { ...fault, problem: 'outside' });
  else if (root === undefined) {
    if (!tree.isUnlisted(meant)) file.report(source, { ...fault, problem: 'missing' });
  } else if (isClaude && prefixed.length === 0 && path !== '.' && !path.startsWith('./'))
    file.report(source, { ...fault, problem: 'no-dot-slash' });
  return { root };
}

/** Codex writes a folder as a `local` source or as a relative URL, and Cursor as an object with only a path. */
function localPathOf(source: JsonNode): string | undefined {
  const [kind = 'local', url] = [textOf(source, 'source'), textOf(source, 'url')];
  if (kind === 'local') return textOf(source, 'path');
  return url && /^\.(\/|$)/.test(url) ? posix.join(url, textOf(source, 'path') ?? '') : undefined;
}

function remoteOf(source: JsonNode): RemoteSource | undefined {
  const kind = textOf(source, 'source');
  const address = textOf(source, ADDRESS_KEYS.get(kind ?? '') ?? 'url');
  if (kind === undefined || address === undefined) return undefined;
  const [path, ref, sha] = ['path', kind === 'npm' ? 'version' : 'ref', 'sha'].map((key) =>
    textOf(source, key),
  );
  return { kind, address: withoutCredentials(address), path, ref, sha };
}
