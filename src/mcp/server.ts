import { McpServer } from '@modelcontextprotocol/server';
import { SkillsExtension } from '@modelcontextprotocol/server/ext/skills';
import { keysInText } from '../library/published/keys.ts';
import { internalMarkOf } from '../library/read/internal-mark.ts';
import { readHead } from '../markdown/read-document.ts';
import { SkillsiteError } from '../model/errors.ts';
import { sha256 } from '../model/hashes.ts';
import type { Library } from '../model/library.ts';
import { packageVersion } from '../model/package-version.ts';
import { plural, truncate } from '../model/text.ts';
import { isOfferedToModel } from '../publish/catalog.ts';
import { collectionNamed } from '../publish/lookup.ts';
import { publishedLibrary, type PublishedLibrary } from '../library/published/published-library.ts';
import type { Meaning } from '../search/meaning/meaning.ts';
import { skillSource } from './skill-source.ts';
import { addListTool } from './tools/list.ts';
import { addReadTool } from './tools/read.ts';
import { addSearchTool } from './tools/search.ts';

/** What a model may see. The server is given nothing else, so no name or path can reach more. */
export function servedLibrary(library: Library, collection?: string): PublishedLibrary {
  const chosen = new Set(
    collection === undefined ? library.skills : collectionNamed(library, collection).skills,
  );
  const served = publishedLibrary(library, (skill) => chosen.has(skill) && isOfferedToModel(skill));
  const files = new Map(served.skills.flatMap((skill) => skill.files.map((file) => [file.location, file])));
  const readPublished = served.read;
  /** A file that was edited since the server started has not been judged. */
  async function read(location: string): Promise<Uint8Array> {
    const bytes = await readPublished(location);
    const { digest, path } = files.get(location) ?? {};
    if (digest === undefined || digest === sha256(bytes)) return bytes;
    const holdsKey = keysInText(Buffer.from(bytes).toString('latin1')).some(({ isSilenced }) => !isSilenced);
    if (!holdsKey && !(path === 'SKILL.md' && internalMarkOf(readHead(bytes)))) return bytes;
    throw new SkillsiteError(
      `${location} has become internal or gained a key, so it is not served.`,
      'Restart the server.',
    );
  }
  return Object.assign(served, { read });
}

export function createServer(
  library: PublishedLibrary,
  warn: (message: string) => void,
  meaning?: Meaning,
): McpServer {
  const title = truncate(library.config.title ?? library.name, 100);
  const server = new McpServer(
    { name: 'skillsite', title, version: packageVersion },
    {
      instructions:
        `"${title}" is a library of ${plural(library.skills.length, 'skill')}: instructions for particular tasks. ` +
        'Before a task, call skill_search with a few words about it. If a skill fits, load it with skill_read ' +
        'and follow it. Read its other files only when it points to them.',
      extensions: [new SkillsExtension({ source: skillSource(library, warn) })],
    },
  );
  addListTool(server, library);
  addReadTool(server, library);
  addSearchTool(server, library, meaning);
  return server;
}
