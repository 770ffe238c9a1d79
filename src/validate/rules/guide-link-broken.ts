import { guidesOf } from '../../library/guides.ts';
import { linksToFiles, linkToAddress } from '../../library/link/guide-links.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { once } from '../../model/lazy.ts';
import { guideAddress } from '../../publish/addresses.ts';
import { linkablePaths } from '../../publish/linkable-paths.ts';
import { withConfig } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const withLinkTo = (address: string) =>
  withConfig({}, { 'guides/start.md': `See [the findings](${address}).\n` });

export const guideLinkBroken = defineRule({
  id: 'guide-link-broken',
  summary: 'A link or image in a guide leads to no file of the library and no address of the site.',
  reason: 'The site shows its words as plain text, so the reader has nowhere to go.',
  remedy: 'Give the path of a published file, or an address of the site such as /health/, without the base.',
  severity: 'warning',
  failing: withLinkTo('/helth/'),
  passing: withLinkTo('/health/'),
  messages: {
    missing: ({ kind, value }: Record<'kind' | 'value', string>) =>
      `The ${kind} to ${quoted(value)} leads to no file and no page.`,
  },
  *checkLibrary({ library }) {
    if (library.guides.length === 0) return;
    const published = publishedLibrary(library);
    const paths = once(() => linkablePaths(published));
    for (const file of guidesOf(published)) {
      for (const link of linksToFiles(published, file.location, file.document)) {
        const { kind, value, target } = link;
        if (target.kind !== 'missing') continue;
        if (linkToAddress(value, guideAddress(file.slug), (path) => paths().has(path))) continue;
        yield {
          messageId: 'missing',
          values: { kind, value },
          file,
          span: link,
          concerns: [target.location],
        };
      }
    }
  },
});
