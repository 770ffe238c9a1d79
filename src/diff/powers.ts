import { inlineCommands } from '../capabilities/automatic.ts';
import {
  definitionOf,
  describeHandler,
  frontmatterHooks,
  withoutRepeats,
} from '../library/plugins/handlers.ts';
import { parseToolList } from '../library/read/tool-list.ts';
import type { Handler } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import type { Change, ChangeKind } from './library-diff.ts';

/** The frontmatter keys that `powerChanges` reports on. */
export const POWER_KEYS = ['allowed-tools', 'disallowed-tools', 'disable-model-invocation', 'hooks'];

/** What the skill may now do, or no longer do, without asking. A new skill has no `before`. */
export function powerChanges(before: Skill | undefined, after: Skill): Change[] {
  const compare = (listOf: (skill: Skill) => string[], added: ChangeKind, removed: ChangeKind) =>
    listChanges(before ? listOf(before) : [], listOf(after), added, removed);
  return [
    ...toolChanges(before?.allowedTools ?? [], after.allowedTools),
    ...handlerChanges(hooksOf(before), hooksOf(after), 'hook'),
    ...compare(commandsOf, 'command-added', 'command-removed'),
    ...compare(restrictionsOf, 'restriction-added', 'restriction-removed'),
  ];
}

export function listChanges(
  before: string[],
  after: string[],
  added: ChangeKind,
  removed: ChangeKind,
): Change[] {
  const [earlier, later] = [new Set(before), new Set(after)];
  return [
    ...[...later].flatMap((item) => (earlier.has(item) ? [] : [{ kind: added, after: item }])),
    ...[...earlier].flatMap((item) => (later.has(item) ? [] : [{ kind: removed, before: item }])),
  ];
}

function toolChanges(before: string[], after: string[]): Change[] {
  const wider = after.filter((tool) => !before.some((known) => covers(known, tool)));
  return [
    ...wider.map((tool): Change => ({ kind: 'tool-added', after: tool })),
    ...before
      .filter((tool) => !after.some((kept) => covers(kept, tool)))
      .map((tool): Change => {
        const left = after.filter((kept) => covers(tool, kept));
        return left.length > 0
          ? { kind: 'tool-narrowed', before: tool, after: left.join(' ') }
          : { kind: 'tool-removed', before: tool };
      }),
  ];
}

/** Whether `wide` surely approves all that `narrow` does. In doubt it does not, so the change is shown. */
function covers(wide: string, narrow: string): boolean {
  const [outer = '', inner = ''] = [wide, narrow].map((tool) =>
    tool.replace(/:\*\)$/, ' *)').replace(/\(\*\)$/, ''),
  );
  if (outer === inner || inner.startsWith(`${outer}(`)) return true;
  const prefix = /^(Bash\([^*]*)\*\)$/.exec(outer)?.[1];
  return prefix !== undefined && inner.startsWith(prefix) && !/[;&|`$<>]/.test(inner.slice(prefix.length));
}

const field = ({ entry }: Skill, key: string) => entry.document.frontmatter.fields.get(key)?.typed;

function restrictionsOf(skill: Skill): string[] {
  return [
    ...parseToolList(field(skill, 'disallowed-tools')).map((tool) => `disallowed-tools: ${tool}`),
    ...(skill.userOnly ? ['disable-model-invocation'] : []),
  ];
}

const commandsOf = ({ entry }: Skill) => inlineCommands(entry.document).map(({ command }) => command);

const hooksOf = (skill?: Skill) =>
  skill ? frontmatterHooks(skill.entry.document, skill.entry.location) : [];

/** Hooks or servers that came and went, and those that run the same command with other settings. */
export function handlerChanges(before: Handler[], after: Handler[], what: 'hook' | 'server'): Change[] {
  const byName = (all: Handler[]) => new Map(withoutRepeats(all).map((one) => [describeHandler(one), one]));
  const [earlier, later] = [byName(before), byName(after)];
  return [
    ...listChanges([...earlier.keys()], [...later.keys()], `${what}-added`, `${what}-removed`),
    ...[...later].flatMap(([subject, handler]): Change[] => {
      const [from, to] = [earlier.get(subject), handler].map((one) => one && definitionOf(one));
      return from && from !== to ? [{ kind: `${what}-changed`, subject }] : [];
    }),
  ];
}
