import { ContentCache } from '../../src/cache/content-cache.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { Addresses } from '../../src/publish/addresses.ts';
import { agentRoutes } from '../../src/publish/agent-routes.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { warningWords } from '../../src/publish/warning-messages.ts';
import { installWarnings } from '../../src/publish/warnings.ts';
import { makeFolder } from '../support/folders.ts';

/** The function that makes each file for agents, by path. */
export function agentFiles(whole, address) {
  const context = { library: publishedLibrary(whole), addresses: new Addresses(address) };
  const routes = [
    ...context.library.skills.flatMap((skill) => agentRoutes.ofSkill(context, skill)),
    ...agentRoutes.ofSite(context),
  ];
  const make = async (route) => (await route.plan()).value(new ContentCache());
  return {
    files: new Map(routes.map((route) => [route.path, () => make(route)])),
    warnings: installWarnings(context.library).map(warningWords),
  };
}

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
