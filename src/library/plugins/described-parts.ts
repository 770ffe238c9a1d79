import { posix } from 'node:path';
import pMap from 'p-map';
import type { Library } from '../../model/library.ts';
import { limits } from '../../model/limits.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';

export interface DescribedPart {
  kind: 'agent' | 'command';
  name: string;
  description?: string;
  file: PluginFile;
}

/** A plugin's agents and commands, as their frontmatter describes them. They are read only when asked for. */
export async function agentsAndCommandsOf(plugin: Plugin, library: Library): Promise<DescribedPart[]> {
  async function describe(file: PluginFile): Promise<DescribedPart[]> {
    const { kind, size, location } = file;
    if (kind !== 'agent' && kind !== 'command') return [];
    const text = size > limits.markdownBytes ? '' : new TextDecoder().decode(await library.read(location));
    // gray-matter loads some forty files, which a library with no agents or commands is spared.
    const data = (await import('../../markdown/frontmatter-data.ts')).frontmatterData(text);
    const [name, description] = [data.name, data.description].map((value) =>
      typeof value === 'string' ? value.trim() || undefined : undefined,
    );
    const fileName = posix.basename(location).replace(/(\.agent|\.prompt)?\.md$/i, '');
    return [{ kind, name: (kind === 'agent' ? name : undefined) ?? fileName, description, file }];
  }
  return (await pMap(plugin.files, describe, { concurrency: 16 })).flat();
}
