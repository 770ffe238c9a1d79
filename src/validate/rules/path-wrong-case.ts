import { withBody } from '../example.ts';
import { caseFault, caseMessages, isTemplate } from '../link-faults.ts';
import { defineRule } from '../rule.ts';

/** Alone, these most often mean a file of the reader's project. */
const IN_EVERY_PROJECT = /^(skill|readme|agents|claude|changelog|contributing|security|licen[cs]e)\.\w+$/i;

const files = { 'skills/deploy/references/Hosts.md': '# Hosts\n' };

export const pathWrongCase = defineRule({
  id: 'path-wrong-case',
  summary: 'A path in backticks differs from the real file in letter case.',
  reason: 'An agent on Linux will not find the file.',
  remedy: 'Write the path exactly as the file is named.',
  severity: 'warning',
  fixable: true,
  failing: withBody('Read `references/hosts.md`.', files),
  passing: withBody('Read `references/Hosts.md`.', files),
  messages: caseMessages,
  *checkFile(file) {
    if (isTemplate(file)) return;
    for (const link of file.links) {
      const real = link.target.kind === 'missing' && link.target.caseMatch;
      if (!real || link.kind !== 'code' || real === file.location || IN_EVERY_PROJECT.test(link.value))
        continue;
      yield caseFault(link, real, file.document);
    }
  },
});
