import { licensePlaces } from '../../library/licenses.ts';
import type { Skill } from '../../model/skill.ts';
import { tokenCost, type TokenCost } from '../../model/tokens.ts';
import type { Site } from '../site.ts';
import { licenseView, textsWithCopy, type LicenseView, type TextLink } from './license-view.ts';
import {
  rawSkillPath,
  skillAddress,
  withLinksAddress,
  zipPath,
  pluginFileAddress,
} from '../../publish/addresses.ts';
import { needsExecutableBit } from '../../publish/executable-bit.ts';
import { installProblem, linkedSkills } from '../../publish/installable.ts';
import { neededOutside } from '../../library/outside-files.ts';
import { shortPathFrom } from '../../model/paths.ts';
import { pluginsOf } from '../../model/plugin.ts';
import { pluginLink, type PluginLink } from './plugin-card.ts';
import { pluginInstall, type Commands } from './plugin-install.ts';

type Fields = 'version' | 'author' | 'owner' | 'compatibility' | 'userOnly' | 'installed';

/** What the top of a skill's page states about it. */
export interface SkillFacts extends Pick<Skill, Fields> {
  license?: LicenseView;
  /** Set on a vendored skill. */
  source?: { name: string; slug: string; pin: string };
  isOverride: boolean;
  isPatched: boolean;
  tokens: TokenCost;
}

export async function skillFacts(site: Site, skill: Skill): Promise<SkillFacts> {
  const { version, author, owner, compatibility, userOnly, installed } = skill;
  const source = skill.vendored?.source;
  return {
    version,
    license: await licenseView(site, licensePlaces(site.library, skill)),
    author,
    owner: owner ?? source?.owner,
    compatibility,
    userOnly,
    installed,
    source: source && {
      name: source.name,
      slug: source.slug,
      pin: source.pin,
    },
    isOverride: skill.overrides.length > 0,
    isPatched: Boolean(skill.vendored?.patch),
    tokens: tokenCost(skill),
  };
}

/** The ways to get a skill. */
export interface InstallOptions {
  address: string;
  /** Why the `skills` client cannot install it. */
  problem?: string;
  /** It has a script that stops working when that client drops the executable bit. */
  needsExecutableBit: boolean;
  zipHref: string;
  markdownHref: string;
  /** The licence and notice files that come with a vendored skill. */
  licenseTexts: TextLink[];
  /** Set where it links to other skills. */
  withLinks?: { address: string; names: string[] };
}

export function installOptions(site: Site, skill: Skill): InstallOptions {
  const { addresses } = site;
  const names = linkedSkills(skill).map(({ name }) => name);
  return {
    address: skillAddress(skill),
    problem: installProblem(skill)?.reason,
    needsExecutableBit: needsExecutableBit(skill),
    zipHref: addresses.href(zipPath(skill)),
    markdownHref: addresses.href(rawSkillPath(skill)),
    licenseTexts: textsWithCopy(site, skill),
    withLinks: names.length > 0 ? { address: withLinksAddress(skill), names } : undefined,
  };
}

/** The plugins that a skill comes in, and whether it works without one. */
export interface SkillPlugins {
  plugins: PluginLink[];
  /** Set where it uses files outside its folder. */
  needs?: {
    files: { path: string; href?: string }[];
    /** How many more there are. */
    unlisted: number;
    /** One that brings them all. */
    plugin?: PluginLink & { install: Commands[] };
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
