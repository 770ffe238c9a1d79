import { bodyOf } from '../model/document.ts';
import { catalogOf } from '../publish/catalog.ts';
import { destinationsOf } from '../site/documents/destinations.ts';
import { renderDocument } from '../site/documents/render-document.ts';
import type { Site } from '../site/site.ts';

/** The skills as entries of a content collection. Their data is that of catalog.json, and the link to their page. */
export async function skillEntries({ library, addresses, transform, cache }: Site) {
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
