import lt from 'semver/functions/lt.js';
import valid from 'semver/functions/valid.js';
import { withPlugin } from '../plugin-example.ts';
import { oncePerPlace } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const before = withPlugin({ version: '1.0.0' }).files;
const script = { 'plugins/ops/scripts/ship.sh': 'make release\n' };

export const pluginVersionUnchanged = defineRule({
  id: 'plugin-version-unchanged',
  summary: 'Under --since, a plugin that declares a version changed without getting a higher one.',
  reason:
    'Claude Code updates a plugin only when its version changes, so those who have it never get the change.',
  remedy: 'Raise the version. Or remove it, and every commit counts as a new version.',
  severity: 'warning',
  failing: { before, ...withPlugin({ version: '1.0.0' }, script) },
  passing: { before, ...withPlugin({ version: '1.1.0' }, script) },
  messages: {
    same: ({ plugin, now }: Record<'plugin' | 'now', string>) =>
      `The plugin ${quoted(plugin)} changed, but its version is still ${quoted(now)}.`,
    lower: ({ plugin, now, then }: Record<'plugin' | 'now' | 'then', string>) =>
      `The version of the plugin ${quoted(plugin)} went down from ${quoted(then)} to ${quoted(now)}.`,
  },
  *checkLibrary({ change }) {
    const edited = [...(change?.editedPlugins ?? [])].flatMap(([{ name, version, declarations }, before]) => {
      const stating = declarations.filter((each) => each.version?.text === version);
      const stated = (stating.find(({ kind }) => kind === 'manifest') ?? stating[0])?.version;
      return stated && before.version ? { ...stated, plugin: name, then: before.version } : [];
    });
    for (const { plugin, text: now, then, location: file, position } of oncePerPlace(edited)) {
      if (now === then) yield { messageId: 'same', values: { plugin, now }, file, position };
      else if (valid(now) && valid(then) && lt(now, then))
        yield { messageId: 'lower', values: { plugin, now, then }, file, position };
    }
  },
});
