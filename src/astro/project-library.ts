import { relative, sep } from 'node:path';
import type { AstroIntegrationLogger } from 'astro';
import { createColors } from 'picocolors';
import { openCache } from '../cache/open-cache.ts';
import { memorySource } from '../files/memory-source.ts';
import { loadLibrary } from '../library/load-library.ts';
import { messageOf, SkillsiteError } from '../model/errors.ts';
import type { Finding } from '../model/finding.ts';
import { plural, printable } from '../model/text.ts';
import { warningWords } from '../publish/warning-messages.ts';
import { followSite, type FollowedSite } from '../serve/follow-site.ts';
import { check, type CheckedLibrary, type SiteOptions } from '../site/check-library.ts';
import { readGitFacts } from '../site/git-facts.ts';
import { openSite } from '../site/open-site.ts';
import { RouteTable } from '../site/route-table.ts';
import { cacheForSite, passForSiteOnEveryCore } from '../site/skill-pass.ts';
import { terminalReport } from '../validate/reporters/terminal.ts';
import { countOf } from '../validate/reporters/report.ts';
import { bodyOf } from '../model/document.ts';
import { catalogOf } from '../publish/catalog.ts';
import { destinationsOf } from '../site/documents/destinations.ts';
import { renderDocument } from '../site/documents/render-document.ts';
import type { Site } from '../site/site.ts';

interface Purpose {
  /** In `astro dev`, the library is read again after each change. */
  follows: boolean;
  /** `refuse` stops at a finding that is an error. */
  findings: 'refuse' | 'report' | 'ignore';
  logger: AstroIntegrationLogger;
}

/** The library of an Astro project, which its pages, its files and its loader share. It is read when first needed. */
export class ProjectLibrary {
  readonly options: SiteOptions;
  readonly listeners = new Set<() => void>();
  readonly #purpose: Purpose;
  #followed?: Promise<FollowedSite>;
  /** The one reading of a build, or in `astro dev` the last that succeeded. */
  #table?: Promise<RouteTable>;

  constructor(options: SiteOptions, purpose: Purpose) {
    this.options = options;
    this.#purpose = purpose;
  }

  /** In `astro dev` it never fails, so that the project's own pages outlive a typo in the library's config. */
  async table(): Promise<RouteTable> {
    if (!this.#purpose.follows) return (this.#table ??= this.#readOnce().catch(forAstro));
    const { table } = await (await this.followed()).latest();
    return (this.#table = table ? Promise.resolve(table) : (this.#table ?? this.#emptySite()));
  }

  async entries() {
    return skillEntries((await this.table()).site);
  }

  followed(): Promise<FollowedSite> {
    const { logger } = this.#purpose;
    return (this.#followed ??= followSite(this.options, {
      onRead: (checked, warnings) => this.#report(checked, warnings),
      onError: (error) =>
        logger.error(
          printable(messageOf(error) + (error instanceof SkillsiteError ? `\n  ${error.hint}` : '')),
        ),
      onChange: () => this.listeners.forEach((listener) => listener()),
    }).catch(forAstro));
  }

  /** Call it whenever the project's routes change. */
  async setCatalogAddress(address: string): Promise<void> {
    this.options.catalogAddress = address;
    (await this.#followed)?.refresh();
  }

  warn(warnings: Finding[]): void {
    const reworded = warnings.map((warning) =>
      warning.messageId === 'mdx-guide' ? { ...warning, messageId: 'mdx-guide-in-astro' } : warning,
    );
    for (const { message, hint } of reworded.map(warningWords))
      this.#purpose.logger.warn(printable(`${message}\n  ${hint}`));
  }

  async close(): Promise<void> {
    (await this.#followed)?.close();
  }

  async #readOnce(): Promise<RouteTable> {
    const { options } = this;
    const cache = cacheForSite(options);
    const [git, library] = await Promise.all([
      readGitFacts(options.library),
      loadLibrary(options.library, { cache, pass: passForSiteOnEveryCore }),
    ]);
    const checked = check(library, options);
    this.#report(checked, []);
    const { errors } = countOf(checked.diagnostics);
    if (errors > 0 && this.#purpose.findings === 'refuse') {
      throw new SkillsiteError(
        `The library has ${plural(errors, 'error')}, so the site was not built.`,
        'Fix what is listed above, or set allowErrors: true in the options of skillsite().',
      );
    }
    return new RouteTable(await openSite(checked, options, git, cache));
  }

  async #emptySite(): Promise<RouteTable> {
    const library = await loadLibrary(memorySource('empty', new Map()), { allowEmpty: true });
    const cache = openCache(this.options.library);
    return new RouteTable(await openSite(check(library, this.options), this.options, {}, cache));
  }

  #report({ library, diagnostics }: CheckedLibrary, warnings: Finding[]): void {
    const { logger, findings } = this.#purpose;
    if (findings === 'ignore') return;
    const { preset, library: folder } = this.options;
    const prefix = relative('.', folder).replaceAll(sep, '/');
    const words = ['npx skillsite validate', prefix && `"${prefix}"`, preset && `--preset ${preset}`];
    const style = {
      colors: createColors(false),
      preset,
      prefix,
      listCommand: words.filter(Boolean).join(' '),
    };
    if (diagnostics.length > 0) logger.warn(`\n${terminalReport(library, diagnostics, style)}`);
    this.warn(warnings);
  }
}

/** Astro prints an error's message, hint and stack, and a fault in the library needs no stack. */
export function forAstro(error: unknown): never {
  if (error instanceof SkillsiteError) error.stack = '';
  throw error;
}

/** The skills as entries of a content collection. Their data is that of catalog.json, and the link to their page. */
async function skillEntries({ library, addresses, transform, cache }: Site) {
  const catalog = catalogOf(library).skills;
  const entries = [];
  for (const [at, skill] of library.skills.entries()) {
    const { document, links } = skill.entry;
    const destinations = await destinationsOf(links, library, addresses);
    const { html, outline } = await renderDocument(document, destinations, undefined, transform).value(cache);
    const headings = outline.map(({ level, id, text }) => ({ depth: level, slug: id, text }));
    entries.push({
      id: skill.slug,
      data: { ...catalog[at], href: addresses.skill(skill) },
      body: bodyOf(document),
      rendered: { html, metadata: { headings } },
    });
  }
  return entries;
}
