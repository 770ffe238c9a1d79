import { withHook } from '../plugin-example.ts';
import { commandsOfPlugins, commandsOfSkill, type Command } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';

/** Quoted text and escapes are matched only to pass over them. A shell does not split the value of an assignment. */
const PARTS =
  /\\.|"(?:\\.|\$\([^()]*\)|[^"\\])*"|'[^']*'|(?<![-\w])\w+=\$\w+|(\$\{?(?:CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA|CLAUDE_PROJECT_DIR)\b\}?)/g;

function* faultsIn(commands: Command[]) {
  for (const { text, isForShell, format, place } of commands) {
    const variable =
      isForShell && format === 'claude' && [...text.matchAll(PARTS)].find(([, bare]) => bare)?.[1];
    if (variable) yield { messageId: 'bare', values: { variable }, ...place } as const;
  }
}

export const hookPathUnquoted = defineRule({
  id: 'hook-path-unquoted',
  summary: 'The shell command of a hook has the folder of its plugin or project outside quotes.',
  reason: 'The command breaks for everyone whose home or project folder has a space in its name.',
  remedy: 'Put the whole path in double quotes. In JSON, write each of them as \\".',
  severity: 'warning',
  failing: withHook('cat ${CLAUDE_PLUGIN_ROOT}/hooks/hooks.json'),
  passing: withHook('cat "${CLAUDE_PLUGIN_ROOT}/hooks/hooks.json"'),
  messages: {
    bare: ({ variable }: { variable: string }) =>
      `${variable} is not in quotes, so a space in that path splits it.`,
  },
  checkLibrary: ({ library }) => faultsIn(commandsOfPlugins(library.plugins)),
  checkSkill: (skill) => faultsIn(commandsOfSkill(skill)),
});
