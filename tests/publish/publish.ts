import { loadLibrary } from '../../src/library/load-library.ts';
import { agentFiles } from '../../src/publish/agent-files.ts';
import { makeFolder } from '../support/folders.ts';

/** The files for agents of a small library, as `{ path: bytes }`, with its warnings as one text. */
export async function publish(source, address = { base: '/' }) {
  const library = await loadLibrary(makeFolder(source));
  const { files: lazy, warnings } = agentFiles(library, address);
  const files = {};
  for (const [path, produce] of lazy) files[path] = Buffer.from(await produce());
  return {
    library,
    files,
    warnings: warnings.map(({ message, hint }) => `${message} ${hint}`).join('\n'),
    index: (address) => JSON.parse(files[`${address}.well-known/agent-skills/index.json`]),
  };
}

export const namesIn = (document) => document.skills.map((entry) => entry.name);
