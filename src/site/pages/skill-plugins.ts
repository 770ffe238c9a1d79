import { neededOutside } from '../../library/outside-files.ts';
import { shortPathFrom } from '../../model/paths.ts';
import { pluginsOf } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { pluginFileAddress } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';
import { pluginLink, type PluginLink } from './plugin-card.ts';
import { pluginInstall, type PluginInstall } from './plugin-install.ts';

/** The plugins that a skill comes in, and whether it works without one. */
export interface SkillPlugins {
  plugins: PluginLink[];
  /** Set where it uses files outside its folder. */
  needs?: {
    files: { path: string; href?: string }[];
    /** How many more there are. */
    unlisted: number;
    /** One that brings them all. */
    plugin?: PluginLink & { install: PluginInstall };
  };
}

const MOST_FILES = 4;

export function skillPlugins(site: Site, skill: Skill): SkillPlugins {
  const { library, addresses } = site;
  const plugins = pluginsOf(skill, library).map((plugin) => pluginLink(site, plugin));
  const { locations, plugin } = neededOutside(skill, library);
  if (locations.length === 0) return { plugins };
  const root = plugin?.root ?? '.';
  const files = locations.slice(0, MOST_FILES).map((location) => {
    const file = plugin?.files.find((each) => each.location === location);
    return {
      path: shortPathFrom(root, location),
      href: plugin && file && addresses.href(pluginFileAddress(plugin, file)),
    };
  });
  return {
    plugins,
    needs: {
      files,
      unlisted: locations.length - files.length,
      plugin: plugin && { ...pluginLink(site, plugin), install: pluginInstall(site, plugin) },
    },
  };
}
