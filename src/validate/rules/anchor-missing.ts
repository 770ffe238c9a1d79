import { closest } from '../../model/text.ts';
import { withBody } from '../example.ts';
import { isTemplate } from '../link-faults.ts';
import { defineRule, LINK_SEVERITY } from '../rule.ts';
import { quoted } from '../wording.ts';

/** What browsers and GitHub resolve without a heading. */
const BUILT_IN = /^(top|readme|L\d+(C\d+)?(-L?\d+(C\d+)?)?|fn(ref)?[-:].*|:~:.*)$/i;
const letters = (anchor: string) => anchor.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export const anchorMissing = defineRule({
  id: 'anchor-missing',
  summary: 'A link points at a heading that does not exist.',
  reason: 'The heading was renamed or removed, so the reader lands at the top of the file.',
  remedy: 'Correct what follows "#", or restore the heading.',
  severity: LINK_SEVERITY,
  failing: withBody('See [below](#rollback).\n\n## Rolling back'),
  passing: withBody('See [below](#rolling-back).\n\n## Rolling back'),
  messages: {
    missing: ({ anchor, other }: { anchor: string; other?: string }) =>
      `${other ?? 'This file'} has no heading with the anchor ${quoted(`#${anchor}`)}.`,
  },
  *checkFile(file) {
    if (isTemplate(file)) return;
    for (const link of file.links) {
      const { target } = link;
      if (link.kind === 'code' || target.kind !== 'file' || !target.anchor) continue;
      const { document, location } = target.file;
      const anchor = target.anchor.replace(/^user-content-/, '');
      if (!document || document.problem || BUILT_IN.test(anchor) || /[<{]/.test(anchor)) continue;
      const { anchors } = document;
      if (anchors.has(anchor) || anchors.has(anchor.toLowerCase())) continue;
      const known = anchors.size > 1000 ? [] : [...anchors];
      const meant =
        known.find((other) => letters(other) === letters(anchor)) ??
        closest(anchor, known) ??
        known.find((other) => other.startsWith(`${anchor}-`));
      yield {
        messageId: 'missing',
        values: { anchor, other: target.file === file ? undefined : location },
        concerns: [location],
        suggestion: meant && `#${meant}`,
        span: link,
      };
    }
  },
});
