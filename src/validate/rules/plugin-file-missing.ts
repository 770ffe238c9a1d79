import { posix } from 'node:path';
import { existsIn } from '../../library/link/location-index.ts';
import { rootPathsIn, type RootPath } from '../../library/plugins/root-paths.ts';
import { isWithin } from '../../model/paths.ts';
import { positionAt } from '../../model/position.ts';
import { isMarkdownFile } from '../../model/skill.ts';
import { skillFile } from '../example.ts';
import { PLUGIN_SKILL, withPlugin } from '../plugin-example.ts';
import { commandsOfPlugins, promptsOfPlugins, teachesPlugins } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const skill = { [PLUGIN_SKILL]: skillFile({}, 'Run `${CLAUDE_PLUGIN_ROOT}/scripts/ship.sh`.') };
/** Installing or running the plugin makes these. */
const MADE_LATER = /(^|\/)(node_modules|\.?venv|dist|build|target|\.cache|logs?|tmp|\.env)(\/|$)|\.log$/;

export const pluginFileMissing = defineRule({
  id: 'plugin-file-missing',
  summary:
    'A hook, server, agent, command or skill uses a path from ${CLAUDE_PLUGIN_ROOT} that its plugin does not have.',
  reason: "Only the plugin's own folder is installed, so the command fails when it is run.",
  remedy: "Correct the path, or add the file. The path starts at the plugin's folder, not at the skill's.",
  severity: 'warning',
  failing: withPlugin({}, skill),
  passing: withPlugin({}, { ...skill, 'plugins/ops/scripts/ship.sh': 'make release\n' }),
  messages: {
    missing: ({ path }: { path: string }) => `The plugin has no ${quoted(path)}.`,
    outside: ({ path }: { path: string }) => ({
      message: `${quoted(path)} leads out of the plugin.`,
      hint: 'Move the file into the plugin, or put a symbolic link to it there.',
    }),
  },
  *checkLibrary({ library, skills }) {
    function faultOf({ path, location, isPattern }: RootPath, root: string) {
      if (!isWithin(root, location) || isWithin('..', location))
        return { messageId: 'outside', values: { path } } as const;
      if (isPattern || MADE_LATER.test(path) || existsIn(library.locations, location)) return undefined;
      return { messageId: 'missing', values: { path }, concerns: [location] as string[] } as const;
    }
    for (const { text, root = '.', place } of commandsOfPlugins(library.plugins)) {
      for (const fault of rootPathsIn(text, root).flatMap((found) => faultOf(found, root) ?? []))
        yield { ...fault, ...place };
    }
    for (const { file, text, plugin } of promptsOfPlugins(library.plugins)) {
      const { root = '.', skills } = plugin;
      for (const found of skills.some(teachesPlugins) ? [] : rootPathsIn(text, root)) {
        const fault = faultOf(found, root);
        if (fault) yield { ...fault, file: file.location, position: positionAt(text, found.start) };
      }
    }
    for (const skill of skills) {
      const { pluginRoot: root, files } = skill;
      if (root === undefined || teachesPlugins(skill)) continue;
      for (const file of files.filter(isMarkdownFile)) {
        for (const found of rootPathsIn(file.document.text, root)) {
          const fault = faultOf(found, root);
          const inSkill = posix.join(skill.path, found.path);
          const suggestion = existsIn(library.locations, inSkill) ? posix.relative(root, inSkill) : undefined;
          if (fault) yield { ...fault, skill, file, span: found, suggestion };
        }
      }
    }
  },
});
