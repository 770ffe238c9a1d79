import { approvalsOf } from '../capabilities/approvals/format.ts';
import { collectionsOf } from '../library/collections.ts';
import { APPROVALS_FILE } from '../model/capability.ts';
import type { Library } from '../model/library.ts';
import { qualifiedName } from '../model/plugin.ts';
import { RETIRED_FILE } from '../model/retired.ts';
import type { Skill } from '../model/skill.ts';
import type { Change } from './library-diff.ts';
import { differences } from './text-changes.ts';

/** What each collection gained and lost, of the skills that are wanted. */
export function collectionChanges(
  before: Library,
  after: Library,
  isWanted: (skill: Skill) => boolean,
): Change[] {
  const [earlier, later] = [before, after].map(
    (library) =>
      new Map(
        collectionsOf(library).map(({ name, skills }) => [
          name,
          new Set(skills.filter(isWanted).map(qualifiedName)),
        ]),
      ),
  );
  return [...new Set([...(earlier?.keys() ?? []), ...(later?.keys() ?? [])])].flatMap((subject): Change[] => {
    const [from = new Set<string>(), to = new Set<string>()] = [earlier?.get(subject), later?.get(subject)];
    const [gained, lost] = [
      [...to].filter((name) => !from.has(name)),
      [...from].filter((name) => !to.has(name)),
    ];
    return [
      ...(gained.length > 0
        ? [{ kind: 'collection-gained', subject, after: gained.join(', ') } as const]
        : []),
      ...(lost.length > 0 ? [{ kind: 'collection-lost', subject, before: lost.join(', ') } as const] : []),
    ];
  });
}

/** Every other setting that differs. Which of them reach agents is the reader's to judge. */
export function settingChanges(before: Library, after: Library): Change[] {
  const [from, to] = [before, after].map(gateOf);
  const [earlier, later] = [before, after].map(({ approvalsFile }) =>
    Buffer.from(approvalsFile ?? [])
      .toString()
      .replaceAll('\r', ''),
  );
  return [
    ...(from !== undefined && from !== to
      ? [{ kind: 'gate-changed', before: from, after: to ?? 'off' } as const]
      : []),
    ...(earlier === later ? [] : [{ kind: 'approvals-changed', subject: APPROVALS_FILE } as const]),
    ...differences(settingsOf(before), settingsOf(after)).map((change): Change => ({
      kind: 'field-changed',
      ...change,
    })),
  ];
}

/** How much needs approval. Undefined if nothing does. */
function gateOf(library: Library): string | undefined {
  const approvals = approvalsOf(library);
  if (!approvals || approvals instanceof Error) return approvals && 'unreadable';
  const { version, kinds, layer } = approvals;
  return [`version ${version}`, kinds && `only ${kinds.join(', ')}`, layer && 'only vendored skills']
    .filter(Boolean)
    .join('; ');
}

function settingsOf({ config, marketplaces, retired, locations }: Library): Map<string, string> {
  const groups = {
    ...config,
    ...Object.fromEntries(marketplaces.map(({ location, name, owner }) => [location, { name, owner }])),
    [RETIRED_FILE]: locations.has(RETIRED_FILE)
      ? Object.fromEntries(retired.map(({ name, replacedBy }) => [name, { replacedBy }]))
      : {},
  };
  const settings = Object.entries(groups).flatMap(([key, value]: [string, unknown]) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.entries(value).map(([inner, part]): [string, unknown] => [`${key}.${inner}`, part])
      : [[key, value] as const],
  );
  return new Map(
    settings.flatMap(([key, value]) =>
      value === undefined ? [] : [[key, typeof value === 'string' ? value : JSON.stringify(value)]],
    ),
  );
}
