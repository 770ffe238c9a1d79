import { PLUGIN_FORMATS } from '../model/agents.ts';
import type { Files } from '../model/memory-files.ts';
import { compareText } from '../model/text.ts';
import type { LockedSource } from './lock.ts';

/**
 * The marketplaces of a source's folder, by their paths in it. An entry may hold half of what makes a plugin, so each
 * vendored one is listed as its source listed it. They follow from the lock alone.
 */
export function marketplacesOf({ slug, skills }: LockedSource): Files {
  const units = skills.toSorted((left, right) => compareText(left.name, right.name));
  return new Map(
    PLUGIN_FORMATS.flatMap(({ format, marketplace }) => {
      const plugins = units.flatMap(({ name, plugin }) =>
        plugin?.entries[format]
          ? [{ name: plugin.name, source: `./${name}`, ...plugin.entries[format] }]
          : [],
      );
      const text = `${JSON.stringify({ name: slug, owner: { name: slug }, plugins }, null, 2)}\n`;
      return plugins.length > 0 ? [[marketplace, { bytes: Buffer.from(text), executable: false }]] : [];
    }),
  );
}
