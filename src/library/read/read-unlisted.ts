import { posix } from 'node:path';
import pMap from 'p-map';
import type { Library, UnlistedSkill } from '../../model/library.ts';
import { ancestorsOf, isWithin, pathFrom, type LibraryPath } from '../../model/paths.ts';
import type { Plugin } from '../../model/plugin.ts';
import { UPSTREAM_FOLDER } from '../../pins/layout.ts';
import { isSkillFile } from '../discover/discovery.ts';
import { isAmongTests } from '../discover/fixtures.ts';
import { generatedAmong, isReceived } from '../discover/received.ts';
import type { Graph } from '../link/graph.ts';
import { readContent } from './file-content.ts';

/** Where installers and agents look, whatever the folders below it are named. */
const SKILLS_FOLDER = /^(\.[^/]+\/)?skills\//;

/** The skills whose files no listed skill and no plugin has. */
export async function readUnlisted(
  { source, layout, skills, standIns }: Graph,
  plugins: Plugin[],
  before?: { unlisted: Library['unlisted']; changed: ReadonlySet<LibraryPath> },
): Promise<UnlistedSkill[]> {
  const locations = [...layout.locations];
  const listed = new Set([...skills, ...standIns.keys()].map(({ path }) => path));
  for (const { path } of skills.flatMap(({ overrides }) => overrides)) listed.delete(path);
  const isListed = (at: LibraryPath) => ancestorsOf(at).some((folder) => listed.has(folder));
  const strays = locations.filter(
    (at) => isSkillFile(at) && !isListed(at) && !isListed(source.files.get(at)?.realPath ?? at),
  );
  if (strays.length === 0) return [];

  const inPlugins = new Set(plugins.flatMap(({ received }) => received.map(({ location }) => location)));
  const isGenerated = generatedAmong(locations);
  const folders = new Map<LibraryPath, LibraryPath[]>(
    strays
      .filter((at) => !inPlugins.has(at) && !isWithin(UPSTREAM_FOLDER, at))
      .filter((at) => SKILLS_FOLDER.test(at) || !(isGenerated(at) || isAmongTests(at)))
      .map((at) => [posix.dirname(at), []]),
  );
  for (const at of locations) {
    const folder = ancestorsOf(at).find((above) => folders.has(above) || listed.has(above));
    if (isReceived(at, source)) folders.get(folder ?? '')?.push(at);
  }
  const known = new Map(
    before?.unlisted.flatMap(({ received }) => received.map((file) => [file.location, file])),
  );
  async function fileAt(folder: LibraryPath, location: LibraryPath) {
    const { size = 0, executable = false } = source.files.get(location) ?? {};
    const content =
      (!before?.changed.has(location) && known.get(location)) ||
      (await readContent(source, { location, size }));
    return { ...content, path: pathFrom(folder, location), location, size, executable };
  }
  return pMap(
    [...folders].filter(([, files]) => files.length > 0),
    async ([path, files]) => ({
      path,
      received: await pMap(files.sort(), (at) => fileAt(path, at), { concurrency: 8 }),
    }),
    { concurrency: 8 },
  );
}
