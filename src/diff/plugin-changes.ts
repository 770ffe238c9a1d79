import pMap from 'p-map';
import { inspectPluginAlone } from '../capabilities/inspect.ts';
import { ownFilesOf } from '../capabilities/plugin-parts.ts';
import { APPROVALS_FILE } from '../model/capability.ts';
import type { Library } from '../model/library.ts';
import type { Plugin } from '../model/plugin.ts';
import { isScript } from '../model/scripts.ts';
import { compareText } from '../model/text.ts';
import { fileChanges } from './file-changes.ts';
import type { Change, FileChange, PluginDiff } from './library-diff.ts';
import { pairedBy } from './pairing.ts';
import { handlerChanges, listChanges } from './powers.ts';
import { forReview } from './review.ts';
import { differences } from './text-changes.ts';

const PLUGINS_AT_ONCE = 16;

/** What changed in each plugin apart from its skills, which have changes of their own. */
export async function pluginChanges(
  earlier: Library,
  later: Library,
  isWanted: (plugin: Plugin) => boolean = () => true,
): Promise<PluginDiff[]> {
  const pairs = pairedBy(earlier.plugins, later.plugins, [
    ({ name, root }) => `${name} ${root}`,
    ({ name }) => name,
    ({ root }) => root,
  ]);
  const compared = await pMap(
    pairs.filter((pair) => Object.values(pair).some(isWanted)),
    ({ before, after }) => diffPlugin(before, after, earlier, later),
    { concurrency: PLUGINS_AT_ONCE },
  );
  return compared
    .filter((diff) => diff !== undefined)
    .sort((left, right) => compareText(left.name, right.name));
}

async function diffPlugin(
  before: Plugin | undefined,
  after: Plugin | undefined,
  earlier: Library,
  later: Library,
): Promise<PluginDiff | undefined> {
  const { files, scripts, told } = await fileChanges(
    { library: earlier, files: before && ownFilesOf(before) },
    { library: later, files: after && ownFilesOf(after) },
  );
  const changes = after
    ? [
        ...scripts,
        ...handlerChanges(before?.hooks ?? [], after.hooks, 'hook'),
        ...handlerChanges(before?.servers ?? [], after.servers, 'server'),
        ...partChanges(files, after, before),
        ...definitionChanges(after, before),
      ]
    : [];
  const name = (after ?? before)?.name ?? '';
  // These may give a server its keys, and what they say has changes of its own.
  const settings = new Set(
    after?.received
      .filter((file) => /^(manifest|hook|server)$/.test(file.kind) && !isScript(file))
      .map(({ path }) => path),
  );
  for (const file of files) if (settings.has(file.path) || file.path === APPROVALS_FILE) delete file.passages;
  if (before?.name === after?.name && files.length === 0 && changes.length === 0) return undefined;
  return {
    name,
    status: !before ? 'added' : !after ? 'removed' : before.name === name ? 'changed' : 'renamed',
    previousName: before && before.name !== name ? before.name : null,
    changes: forReview(
      changes,
      before && inspectPluginAlone(earlier, before),
      after && inspectPluginAlone(later, after),
      { scripts: told },
    ),
    files,
  };
}

function partChanges(files: FileChange[], after: Plugin, before?: Plugin): Change[] {
  const kinds = new Map(
    [...(before?.received ?? []), ...after.received].map(({ path, kind }) => [path, kind]),
  );
  return files
    .filter(({ path }) => kinds.get(path) === 'agent' || kinds.get(path) === 'command')
    .map(({ path, status }) => ({ kind: `part-${status}`, subject: path }));
}

function definitionChanges(after: Plugin, before?: Plugin): Change[] {
  const [from, to] = [before, after].map((plugin) => plugin && placeOf(plugin));
  const isMoved = from !== to && (before?.remote ?? after.remote);
  const source: Change[] = isMoved ? [{ kind: 'source-changed', before: from, after: to }] : [];
  if (!before)
    return [
      ...source,
      ...(after.description ? [{ kind: 'description-changed' as const, after: after.description }] : []),
    ];
  if (from !== to && !isMoved) source.push({ kind: 'moved', before: from, after: to });
  const names = (plugin: Plugin) => plugin.skills.map(({ name }) => name);
  return [
    ...source,
    ...listChanges(names(before), names(after), 'skill-added', 'skill-removed'),
    ...differences(fieldsOf(before), fieldsOf(after)).map((change): Change => ({
      kind: 'field-changed',
      ...change,
    })),
  ];
}

const placeOf = ({ root, remote }: Plugin) =>
  root ?? [remote?.address, remote?.path, remote?.ref, remote?.sha].filter(Boolean).join(' ');

function fieldsOf({ definition }: Plugin): Map<string, string> {
  return new Map(
    Object.entries(definition)
      // Hooks and servers that are written in the manifest have changes of their own.
      .filter(([key, value]) => typeof value === 'string' || !/^hooks$|Servers$/.test(key))
      .map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)]),
  );
}
