import { fromCondaForge } from './conda.js';
import { putFirstOnPath, say } from './programs.js';

const OLDEST_FOR_TOOLS = '22.23.4';

/** @param {number} major */
const nodeFromCondaForge = (major) =>
  fromCondaForge({ program: 'node', spec: `nodejs=${major}`, folder: `node-${major}` });

/** Makes `node` on PATH one that Astro and the test tools accept. */
export function useSupportedNode() {
  const current = process.versions.node;
  if (current.localeCompare(OLDEST_FOR_TOOLS, 'en', { numeric: true }) >= 0) {
    putFirstOnPath(process.execPath);
    return;
  }
  const newer = nodeFromCondaForge(24);
  say(
    newer
      ? `Using Node 24 from ${newer}, since the tools need ${OLDEST_FOR_TOOLS} or later.`
      : `This is Node ${current}, and the tools need ${OLDEST_FOR_TOOLS} or later. Going on anyway.\n` +
          '  Install Node 24, or micromamba so that it can be fetched for you.',
  );
  putFirstOnPath(newer ?? process.execPath);
}

/** The oldest Node that the installed command supports. */
export function findNode20() {
  if (process.env.SKILLSITE_NODE_20) return process.env.SKILLSITE_NODE_20;
  return process.versions.node.startsWith('20.') ? process.execPath : nodeFromCondaForge(20);
}
