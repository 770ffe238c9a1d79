import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { PluggableList } from 'unified';
import { CONFIG_FILE, type Preset } from '../model/config.ts';
import { PRESETS } from '../model/presets.ts';
import { SkillsiteError } from '../model/errors.ts';
import { closest } from '../model/text.ts';

/** The files of theme/components/ that a project may replace. Each name is public. */
const REPLACEABLE = ['Head', 'Header', 'Footer', 'Hero', 'SkillHeader', 'CatalogRow'] as const;

export interface SkillsiteOptions {
  /** The library's folder, from the Astro project's root. Default: that root. */
  library?: string;
  /** Default: the preset in the library's config. */
  preset?: Preset;
  /** Builds every skill, broken ones too. */
  allowErrors?: boolean;
  /** Compiles `guides/*.mdx`, which runs the code in them. */
  mdx?: boolean;
  /** The path that everything goes under, such as `/skills-library/`. Default: the project's root. */
  mount?: string;
  /** Replaces parts of the theme. Each is a path from the project's root, or a module of a package. */
  components?: Partial<Record<(typeof REPLACEABLE)[number], string>>;
  /** Run on each Markdown document before it is rendered. HTML that they add is filtered, like the library's own. */
  remarkPlugins?: PluggableList;
}

const NAMES = Object.keys({
  library: true,
  preset: true,
  allowErrors: true,
  mdx: true,
  mount: true,
  components: true,
  remarkPlugins: true,
} satisfies Record<keyof SkillsiteOptions, true>);

/** No type checker reads astro.config.mjs, and a mistake that is ignored gives a site that looks right. */
export function unknownOptionWarnings(options: SkillsiteOptions): string[] {
  return Object.keys(options)
    .filter((name) => !NAMES.includes(name))
    .map((name) => {
      const meant = closest(name, NAMES);
      const hint = meant
        ? `Did you mean "${meant}"?`
        : `Use ${NAMES.join(', ')}. Settings such as title and customCss go in the library's ${CONFIG_FILE}.`;
      return `skillsite() has no option named "${name}", so it is ignored.\n  ${hint}`;
    });
}

export function checkOptions({ preset, remarkPlugins = [] }: SkillsiteOptions): void {
  if (preset && !PRESETS.includes(preset))
    throw new SkillsiteError(`There is no preset named "${preset}".`, `Use ${PRESETS.join(' or ')}.`);
  // Astro's own `remarkPlugins` takes names, so people try them here.
  const named = remarkPlugins
    .map((entry): unknown => (Array.isArray(entry) ? entry[0] : entry))
    .find((plugin) => typeof plugin === 'string');
  if (named !== undefined) {
    throw new SkillsiteError(
      `The remark plugin "${named}" is given by its name.`,
      'Import it, and list the function under "remarkPlugins".',
    );
  }
}

/** Empty, or ending with a slash. */
export function mountOf({ mount = '/' }: SkillsiteOptions): string {
  const parts = mount.split('/').filter(Boolean);
  if (parts.every((part) => /^[\p{L}\p{N}_~@+-][\p{L}\p{N}._~@+-]*$/u.test(part)))
    return parts.map((part) => `${part}/`).join('');
  throw new SkillsiteError(`The mount "${mount}" is not a plain path.`, 'Give one such as /skills-library/.');
}

/** What to import in place of each part, by its name. */
export function replacementsOf({ components = {} }: SkillsiteOptions, root: string): Map<string, string> {
  const replacements = new Map<string, string>();
  for (const [name, module] of Object.entries(components)) {
    if (!REPLACEABLE.some((known) => known === name)) {
      throw new SkillsiteError(
        `The theme has no part named "${name}" to replace.`,
        `Under "components", use ${REPLACEABLE.join(', ')}.`,
      );
    }
    if (module === undefined) continue;
    const file = resolve(root, module);
    if (module.startsWith('.') && !existsSync(file)) {
      throw new SkillsiteError(
        `The component for ${name}, ${module}, does not exist.`,
        "Give its path from the Astro project's root.",
      );
    }
    replacements.set(name, existsSync(file) ? file : module);
  }
  return replacements;
}
