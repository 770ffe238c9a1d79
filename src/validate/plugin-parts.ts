// What the rules look at in plugins. A marketplace may list one folder under several names, and it is checked once.
import { frontmatterHooks } from '../library/plugins/handlers.ts';
import type { PluginFormat } from '../model/agents.ts';
import type { LibraryPath } from '../model/paths.ts';
import type { Handler, ManifestPlace, Plugin, PluginFile } from '../model/plugin.ts';
import type { Skill } from '../model/skill.ts';
import type { Details } from './rule.ts';

export function distinct<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<string | undefined>();
  return items.filter((item) => {
    const key = JSON.stringify(keyOf(item));
    return !seen.has(key) && seen.add(key);
  });
}

export const oncePerPlace = <Placed extends ManifestPlace>(items: Placed[]) =>
  distinct(items, ({ location, position }) => [location, position]);

/** A command that an agent starts by itself. */
export interface Command {
  text: string;
  /** False when the program is started with a list of arguments, and no shell reads it. */
  isForShell: boolean;
  format?: PluginFormat;
  /** The folder of its plugin. */
  root?: LibraryPath;
  place: Details;
}

function commandsOf(handler: Handler, root: LibraryPath | undefined): Command[] {
  const { command, location, line, definitions } = handler;
  const isHook = 'event' in handler;
  if (!command || (isHook && handler.type !== 'command')) return [];
  const { format, value } = definitions[0] ?? {};
  const { args, shell } = Object(value) as Record<string, unknown>;
  const isForShell = (isHook || handler.kind === 'monitor') && args === undefined && shell !== 'powershell';
  return [
    { text: command, isForShell, format, root, place: { file: location, position: { line, column: 1 } } },
  ];
}

export function commandsOfPlugins(plugins: Plugin[]): Command[] {
  const commands = plugins.flatMap(({ root, hooks, servers }) =>
    [...hooks, ...servers].flatMap((handler) => commandsOf(handler, root)),
  );
  return distinct(commands, ({ text, place }) => [text, place]);
}

export const commandsOfSkill = ({ entry, pluginRoot }: Skill): Command[] =>
  frontmatterHooks(entry.document, entry.location).flatMap((hook) => commandsOf(hook, pluginRoot));

/** The agents and commands of plugins, which are Markdown files that a model is given. */
export function promptsOfPlugins(plugins: Plugin[]): { file: PluginFile; text: string; plugin: Plugin }[] {
  const prompts = plugins.flatMap((plugin) =>
    plugin.files.flatMap((file) =>
      (file.kind === 'agent' || file.kind === 'command') && file.text !== undefined
        ? { file, text: file.text, plugin }
        : [],
    ),
  );
  return distinct(prompts, ({ file }) => file.location);
}

/** A skill about writing skills or plugins shows paths of ones that do not exist. */
export const teachesPlugins = ({ description }: Skill) =>
  /\b(plugin\.json|hooks\.json|\.mcp\.json|CLAUDE_PLUGIN_ROOT|(slash|plugin) commands?|plugin (structure|settings))/i.test(
    description,
  );
