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
  checkFact: (fact) =>
    fact.kind === 'guide-link' && {
      messageId: 'missing',
      values: { kind: fact.isImage ? 'image' : 'link', value: fact.value },
      concerns: [fact.target],
    },
});
