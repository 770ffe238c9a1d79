import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { SkillsiteError } from '../../model/errors.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { catalogOf } from '../../publish/catalog.ts';
import type { Addresses } from '../../publish/addresses.ts';
import type { ContentCache } from '../../cache/content-cache.ts';
import { deepStampOf } from '../../cache/stamp.ts';
import type { CompiledGuide } from './guide.ts';

/** Astro's output depends on packages far below it. */
let packages: string | undefined;

/** Runs the guides' code, in an Astro project of its own. Each gets `props.skills` and `props.base`. */
export async function compileMdxGuides(
  library: PublishedLibrary,
  locations: string[],
  { base }: Addresses,
  cache: ContentCache,
): Promise<Map<string, CompiledGuide>> {
  const project = new Map<string, Uint8Array | string>();
  for (const location of library.locations) {
    if (location.startsWith('guides/')) project.set(`src/${location}`, await library.read(location));
  }
  project.set('src/props.json', JSON.stringify({ base, skills: catalogOf(library).skills }));
  locations.forEach((location, at) => {
    const imports = `import Guide from ${JSON.stringify(`../${location}`)};\nimport props from '../props.json';`;
    project.set(
      `src/pages/${at}.astro`,
      `---\n${imports}\n---\n<html><head></head><body><Guide {...props} /></body></html>`,
    );
  });
  packages ??= deepStampOf(fileURLToPath(new URL('../../../package.json', import.meta.url)));
  const pages = await cache.remember(['mdx', packages, ...[...project].flat()], () =>
    build(project, locations.length),
  );
  return new Map(locations.map((location, at) => [location, partsOf(pages[at] ?? '')]));
}

/** Astro puts the page's styles in its head. */
function partsOf(page: string): CompiledGuide {
  const [, head = '', html = ''] = /<head>(.*?)<\/head>\s*<body[^>]*>(.*)<\/body>/s.exec(page) ?? [];
  return { html, css: Array.from(head.matchAll(/<style>(.*?)<\/style>/gs), ([, css]) => css).join('\n') };
}

async function build(project: Map<string, Uint8Array | string>, pageCount: number): Promise<string[]> {
  // The library is never Astro's root, where Vite would run its PostCSS config.
  const root = mkdtempSync(join(tmpdir(), 'skillsite-mdx-'));
  try {
    for (const [path, content] of project) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const astro = dirname(createRequire(import.meta.url).resolve('astro/package.json'));
    symlinkSync(dirname(astro), join(root, 'node_modules'), 'junction');
    const script = fileURLToPath(new URL('./run-astro.js', import.meta.url));
    const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' };
    await promisify(execFile)(process.execPath, [script], { cwd: root, env }).catch(
      ({ stdout }: { stdout: string }) => {
        const cause = stdout.replaceAll(join(root, 'src/'), '').trim();
        throw new SkillsiteError(`An MDX guide did not compile: ${cause}`, 'Fix it, or build without --mdx.');
      },
    );
    return Array.from({ length: pageCount }, (_, at) =>
      readFileSync(join(root, `dist/${at}/index.html`), 'utf8'),
    );
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
