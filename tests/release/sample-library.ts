import { executable, symlink } from '../support/folders.ts';
import { skeletonBody, skill, skillText } from '../support/skills.ts';

const picture = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"></svg>\n';

/** Every key that 0.1.0 reads. */
const settings = {
  $schema: './node_modules/skillsite/skillsite.schema.json',
  title: 'Team skills',
  description: 'What the team knows.',
  logo: 'logo.svg',
  accent: '#0f766e',
  site: 'https://example.com',
  base: '/team/',
  repository: 'https://example.com/team/skills',
  branch: 'trunk',
  preset: 'skeleton',
  skeleton: {
    sections: ['When to use', 'Owns', 'Procedure', 'Guardrails', 'Done'],
    aliases: { Owns: ['Remit'] },
  },
  rules: { 'description-overlap': 'off', 'link-broken': 'error' },
  overrides: [{ paths: ['skills/notes.md'], rules: { 'link-broken': 'warning' } }],
  roots: ['skills'],
  exclude: ['skills/drafts/**'],
  collections: {
    ops: {
      title: 'Operations',
      description: 'For whoever is on call.',
      include: ['pdf', 'canary'],
      tags: ['ops'],
      exclude: ['canary'],
      budget: 900,
    },
  },
  legacyIndex: true,
};

const routingTests = {
  $schema: './tests.schema.json',
  version: 1,
  tests: [{ skill: 'deploy', should: ['ship a release to production'], shouldNot: ['fill a pdf form'] }],
};

const deploy = skillText('deploy', {
  description: 'Ships a release to production servers. Use when deploying a new version.',
  frontmatter: `when_to_use: A release is approved.
license: MIT
compatibility: Needs git.
allowed-tools: Read Grep
metadata:
  version: 1.2.0
  author: Platform team
  category: Delivery
  tags: ops`,
  intro: `Read [the hosts](references/hosts.md#order) and [the rest](references/), then run \`scripts/ship.sh\`.
See ![the map](assets/map.svg), [the policy](../../../POLICY.md#rules), [[rollback]] and /pdf.

Not this skill: to undo a release, use **rollback**.

<!-- Reviewed each quarter. -->

\`\`\`sh
git tag
\`\`\`
`,
});

export const ownFiles = {
  'skillsite.config.json': JSON.stringify(settings, null, 2),
  'skillsite.tests.json': JSON.stringify(routingTests, null, 2),
  'logo.svg': picture,
  'POLICY.md': '# Policy\n\n## Rules\n',
  'guides/on-call.md': '---\ntitle: On call\n---\n\nStart with the dashboard.\n',
  'skills/delivery/deploy/SKILL.md': deploy,
  'skills/delivery/deploy/references/hosts.md': '# Hosts\n\n## Order\n\nDrain the balancer first.\n',
  'skills/delivery/deploy/scripts/ship.sh': executable('#!/bin/sh\necho ship\n'),
  'skills/delivery/deploy/assets/map.svg': picture,
  'skills/delivery/deploy/canary/SKILL.md': skillText('canary'),
  'skills/notes.md': skillText('notes', { intro: 'See [the old page](gone.md).' }),
  'skills/drafts/idea/SKILL.md': 'Not a skill yet.\n',
  ...skill('rollback', {
    frontmatter: 'disable-model-invocation: true',
    body: skeletonBody.replace('## Owns', '## Remit'),
  }),
  ...skill('payroll', { frontmatter: 'metadata:\n  internal: true' }),
  ...skill('docx'),
};

/** A git source at the commit that is vendored. */
export const upstreamFiles = {
  LICENSE: 'MIT License\n\nPermission is hereby granted.\n',
  ...skill('pdf', { frontmatter: 'license: MIT', intro: 'Run `scripts/fill.sh` on `notes.txt`.' }),
  'skills/pdf/scripts/fill.sh': executable('#!/bin/sh\necho fill\n'),
  'skills/pdf/notes.txt': 'One\r\nTwo\r\n',
  'skills/pdf/old.txt': 'Unused.\n',
  ...skill('docx'),
};

/** The source's next commit. */
export const upstreamChanges = {
  ...skill('pdf', {
    frontmatter: 'license: MIT\nallowed-tools: Write',
    intro: 'Run `scripts/fill.sh` on `notes.txt`.',
  }),
  'skills/pdf/scripts/sign.sh': executable('#!/bin/sh\necho sign\n'),
  ...skill('docx', { intro: 'Keep the styles.' }),
};

/** Faults that bring out the optional fields of notices, documents, links and findings. */
export const faultyFiles = {
  ...skill('colon', { description: 'Sorts mail: the inbox first. Use when mail piles up.' }),
  ...skill('cut', { description: 'Tracks each open issue to its end. Use when asked about #12.' }),
  ...skill('links', { intro: '[Case](NOTES.md) and [outside](../../../elsewhere.md).' }),
  'skills/links/notes.md': '# Notes\n',
  'skills/links/latin.md': Buffer.from('Caf\xe9\n', 'latin1'),
  'skills/links/dangling.md': symlink('nowhere.md'),
  'skills/lower/skill.md': skillText('lower'),
  'skills/empty/README.txt': 'No skill here.\n',
  'upstream/acme/pdf/stray.txt': 'Not in the lock.\n',
  'upstream/sheets/xlsx/SKILL.md': skillText('xlsx', { intro: '[Gone](gone.md)' }),
};

/** Enough for a second page of the catalog, and of the list that an agent gets. */
export const manySkills = Object.assign(
  {},
  ...Array.from({ length: 60 }, (_, at) =>
    skill(`zone-${at}`, { description: `Use when in zone ${at}. ${'Keeps it running. '.repeat(50).trim()}` }),
  ),
);
