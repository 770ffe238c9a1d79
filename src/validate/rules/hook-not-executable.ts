import { rootPathsIn } from '../../library/plugins/root-paths.ts';
import { withHook } from '../plugin-example.ts';
import { commandsOfPlugins, commandsOfSkill } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** What may stand before the program of a command. */
const BEFORE_PROGRAM = /(?:^|[;&|(\n]|\b(?:then|else|do)\s)\s*(?:(?:\w+=\S*|exec|env|nohup)\s+)*["']?$/;
const script = { 'plugins/ops/check.sh': 'make check\n' };

export const hookNotExecutable = defineRule({
  id: 'hook-not-executable',
  summary: 'A hook or server starts a file of its plugin that is not executable.',
  reason: 'It fails with "permission denied" each time, so a hook that guards something lets it through.',
  remedy:
    'Run "git add --chmod=+x" and "chmod +x" on the file, or start it through its interpreter, such as bash.',
  severity: 'warning',
  failing: withHook('"${CLAUDE_PLUGIN_ROOT}/check.sh"', script),
  passing: withHook('bash "${CLAUDE_PLUGIN_ROOT}/check.sh"', script),
  messages: {
    plain: ({ path }: { path: string }) => `${quoted(path)} is started as a program, but is not executable.`,
  },
  *checkLibrary({ library: { plugins }, skills }) {
    const commands = [
      ...commandsOfPlugins(plugins),
      ...skills.flatMap((skill) =>
        commandsOfSkill(skill).map((each) => ({ ...each, place: { ...each.place, skill } })),
      ),
    ];
    for (const { text, root, isForShell, place } of commands) {
      for (const { path, location, start } of root === undefined ? [] : rootPathsIn(text, root)) {
        const isProgram =
          start === 0 || (isForShell && BEFORE_PROGRAM.test(text.slice(Math.max(0, start - 200), start)));
        // Windows has no such bit.
        if (!isProgram || /\.(ps1|bat|exe)$/i.test(path)) continue;
        const file = plugins
          .flatMap((plugin) => (plugin.root === root ? [plugin, ...plugin.skills] : []))
          .flatMap(({ received }) => received.filter((each) => each.location === location))[0];
        if (file && !file.executable)
          yield { messageId: 'plain', values: { path }, concerns: [location], ...place };
      }
    }
  },
});
