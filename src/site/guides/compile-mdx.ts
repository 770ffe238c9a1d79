import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { noteTimeout } from '../../model/timeouts.ts';
import { linksToFiles } from '../../library/link/guide-links.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { catalogOf } from '../../publish/catalog.ts';
import { GUIDE_ASSETS_FOLDER, type Addresses } from '../../publish/addresses.ts';
import type { ContentCache } from '../../cache/content-cache.ts';
import { deepStampOf } from '../../cache/stamp.ts';
import type { Guide } from './guide.ts';
import { withCodeOutside } from './outside-the-page.ts';

type Project = Map<string, Uint8Array | string>;
type Outcome = Pick<Guide, 'compiled' | 'failure'>;

/** Astro's output depends on packages far below it. */
let packages: string | undefined;

/** Runs the guides' code, in an Astro project of its own. Each gets `props.skills` and `props.base`. */
export async function compileMdxGuides(
  library: PublishedLibrary,
  locations: string[],
  { base }: Addresses,
  cache: ContentCache,
): Promise<Map<string, Outcome>> {
  // Astro imports each picture that a guide shows, wherever in the library it lies.
  const pictures = library.guides
    .filter(({ location }) => locations.includes(location))
    .flatMap(({ location, document }) => linksToFiles(library, location, document))
    .flatMap(({ kind, target }) =>
      kind !== 'image'
        ? []
        : target.kind === 'file'
          ? target.file.location
          : target.kind === 'repository'
            ? target.location
            : [],
    );
  const project: Project = new Map();
  for (const location of library.locations) {
    if (location.startsWith('guides/') || pictures.includes(location))
      project.set(`src/${location}`, await library.read(location));
  }
  project.set('src/props.json', JSON.stringify({ base, skills: catalogOf(library).skills }));
  packages ??= deepStampOf(fileURLToPath(new URL('../../../package.json', import.meta.url)));
  const outcomes = await cache.remember(['mdx', packages, ...locations, ...[...project].flat()], () =>
    buildEach(project, locations, base),
  );
  return new Map(locations.map((location, at) => [location, outcomes[at] ?? {}]));
}

/** One fault fails all of Astro's build, so the guides are then tried in halves, until it is found. */
async function buildEach(project: Project, locations: string[], base: string): Promise<Outcome[]> {
  const outcomes = await build(project, locations, base);
  if (locations.length === 1 || !outcomes[0]?.failure) return outcomes;
  const half = locations.length >> 1;
  return [
    ...(await buildEach(project, locations.slice(0, half), base)),
    ...(await buildEach(project, locations.slice(half), base)),
  ];
}

function pageFor(location: string): string {
  const imports = `import Guide from ${JSON.stringify(`../${location}`)};\nimport props from '../props.json';`;
  return `---\n${imports}\n---\n<html><head></head><body><Guide {...props} /></body></html>`;
}

async function build(project: Project, locations: string[], base: string): Promise<Outcome[]> {
  // The library is never Astro's root, where Vite would run its PostCSS config.
  const root = mkdtempSync(join(tmpdir(), 'skillsite-mdx-'));
  try {
    for (const [path, content] of [
      ...project,
      ...locations.map((at, index) => [`src/pages/${index}.astro`, pageFor(at)] as const),
    ]) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const astro = dirname(createRequire(import.meta.url).resolve('astro/package.json'));
    symlinkSync(dirname(astro), join(root, 'node_modules'), 'junction');
    const script = fileURLToPath(new URL('./run-astro.js', import.meta.url));
    const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };
    const args = [script, base, GUIDE_ASSETS_FOLDER.slice(0, -1)];
    const failure = await promisify(execFile)(process.execPath, args, { cwd: root, env }).then(
      () => undefined,
      ({ stdout }: { stdout: string }) => {
        // Astro's process may have been stopped, which says nothing of the guide.
        if (!stdout.trim()) noteTimeout();
        return stdout.replaceAll(join(root, 'src/'), '').trim() || 'Astro gave no reason.';
      },
    );
    if (failure) return locations.map(() => ({ failure }));
    const folder = join(root, 'dist', GUIDE_ASSETS_FOLDER);
    const shared = (existsSync(folder) ? readdirSync(folder) : []).map((name): [string, Uint8Array] => [
      GUIDE_ASSETS_FOLDER + name,
      readFileSync(join(folder, name)),
    ]);
    return locations.map((_, at) => {
      const compiled = withCodeOutside(readFileSync(join(root, `dist/${at}/index.html`), 'utf8'), base);
      return { compiled: { ...compiled, assets: [...compiled.assets, ...(at === 0 ? shared : [])] } };
    });
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
