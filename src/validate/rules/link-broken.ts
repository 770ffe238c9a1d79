import { withBody } from '../example.ts';
import { isMarkdownLink, isStandIn, isTemplate, nearestFile, nearestSkill } from '../link-faults.ts';
import { defineRule, LINK_SEVERITY } from '../rule.ts';
import { quoted } from '../wording.ts';

const body = 'See [the hosts](references/hosts.md).';

export const linkBroken = defineRule({
  id: 'link-broken',
  summary: 'A link or image points at a file that does not exist.',
  reason: 'The agent follows the link, finds nothing, and carries on without what it was meant to read.',
  remedy: 'Correct the path, add the file, or remove the link. A file that git ignores counts as missing.',
  severity: LINK_SEVERITY,
  failing: withBody(body),
  passing: withBody(body, { 'skills/deploy/references/hosts.md': '# Hosts\n' }),
  messages: {
    missing: ({ kind, value, lacksScheme }: { kind: string; value: string; lacksScheme: boolean }) => ({
      message: `The ${kind} to ${quoted(value)} leads to no file.`,
      hint: lacksScheme ? 'Start a web address with "https://".' : undefined,
    }),
    'from-root': ({ kind, value }: Record<'kind' | 'value', string>) => ({
      message: `The ${kind} to ${quoted(value)} starts at the top of a website, and leads to no file.`,
      hint: "Put that website's address before it, or write a path from this file's folder.",
    }),
  },
  *checkFile(file, skill, { library }) {
    if (isTemplate(file)) return;
    for (const link of file.links) {
      const { target } = link;
      if (!isMarkdownLink(link) || target.kind !== 'missing' || target.caseMatch || isStandIn(link)) continue;
      if (link.value.startsWith('/')) {
        const values = { kind: link.kind, value: link.value };
        yield { messageId: 'from-root', values, concerns: [target.location], span: link };
        continue;
      }
      const lacksScheme = /^www\.|^[\w.-]+\.(com|org|net|io|dev)(\/|$)/.test(link.value);
      yield {
        messageId: 'missing',
        values: { kind: link.kind, value: link.value, lacksScheme },
        concerns: [target.location],
        suggestion: lacksScheme
          ? undefined
          : (nearestFile(target.location, skill) ?? nearestSkill(link, library)),
        span: link,
      };
    }
  },
});
