import { CONFIG_FILE } from '../../model/config.ts';
import type { Library } from '../../model/library.ts';
import { RETIRED_FILE } from '../../model/retired.ts';
import { withConfig, withFiles, skillFile } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

interface Values {
  name: string;
  replacedBy?: string;
  /** The file to add the entry to. */
  list: string;
}

const before = { 'skills/ship/SKILL.md': skillFile({ name: 'ship' }) };

function hintFor({ name, replacedBy, list }: Values): string {
  const entry =
    list === RETIRED_FILE
      ? JSON.stringify({ name, replacedBy })
      : `${JSON.stringify(name)}: ${JSON.stringify({ replacedBy })}`;
  return `Add this under "retired" in ${list}: ${entry.replaceAll('":"', '": "').replaceAll('","', '", "')}`;
}

const listOf = ({ retired }: Library) =>
  retired.some(({ location }) => location === RETIRED_FILE) ? RETIRED_FILE : CONFIG_FILE;

export const retiredEntryMissing = defineRule({
  id: 'retired-entry-missing',
  summary: 'Under --since, the change removes or renames a skill, and "retired" does not list its old name.',
  reason:
    'Its old addresses stop working, and repositories that installed it do not learn what became of it.',
  remedy: `List the old name under "retired" in ${CONFIG_FILE}.`,
  severity: 'warning',
  failing: { before, ...withFiles({}) },
  passing: { before, ...withConfig({ retired: { ship: { replacedBy: 'deploy' } } }) },
  messages: {
    renamed: (values: Required<Values>) => ({
      message: `The skill ${quoted(values.name)} was renamed to ${quoted(values.replacedBy)}, and its old name leads nowhere.`,
      hint: hintFor(values),
    }),
    removed: (values: Values) => ({
      message: `The skill ${quoted(values.name)} was removed, and "retired" does not list it.`,
      hint: hintFor(values),
    }),
  },
  *checkLibrary({ library, change }) {
    // An unreadable list may well have the entry, and has a finding of its own.
    if (!change || library.retiredFileFault) return;
    const listed = new Set(library.retired.map(({ name }) => name));
    for (const [old, successor] of change.successors) {
      const [name, list] = change.removed.has(old.name)
        ? [old.name, listOf(library)]
        : [old.slug, CONFIG_FILE];
      if (listed.has(name)) continue;
      listed.add(name);
      if (successor) {
        const values = { name, replacedBy: successor.name, list };
        yield { messageId: 'renamed', values, skill: successor, file: successor.entry };
      } else {
        yield { messageId: 'removed', values: { name, list }, file: old.entry.location };
      }
    }
  },
});
