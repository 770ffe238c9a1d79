import { join } from 'node:path';
import { expect } from 'vitest';
import { commitAll, skillsite } from '../support/command.ts';
import { executable, makeFolder, writeFiles } from '../support/folders.ts';
import { skeletonBody, skill, skillText } from '../support/skills.ts';

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);
const LONG_WORD = 'unbreakable'.repeat(12);

const deployIntro = `Ships a release. See [the hosts](references/hosts.md#regions), [[rollback]] and \`scripts/ship.sh\`.

> [!WARNING]
> Production is live.

| Host | Address |
| --- | --: |
| Main | \`https://example.com/${LONG_WORD}\` |

\`\`\`js
// Says ${LONG_WORD}
export const answer = String(42) + "!";
\`\`\`

A note[^1], a <placeholder> and ${LONG_WORD}. <!-- a comment -->

[^1]: The footnote.

![A pixel](assets/pixel.png)

**Not this skill:** for schema changes use [migrate-database](../../data/migrate-database/SKILL.md).`;

/** One of everything that a page can show, with enough skills for two pages of catalog. */
export async function sampleLibrary() {
  const upstream = makeFolder(
    { ...skill('lint-code'), ...skill('format-code'), LICENSE: 'MIT License' },
    'upstream',
  );
  const sources = [
    {
      name: 'basics',
      repo: upstream,
      ref: commitAll(upstream),
      license: 'MIT',
      skills: ['lint-code', 'format-code'],
    },
  ];
  const fillers = Array.from({ length: 62 }, (_, at) =>
    skill(`task-${at + 10}`, { frontmatter: `tags: [topic-${at % 14}]` }),
  );
  const library = makeFolder({
    'skillsite.config.json': JSON.stringify({
      title: 'Sample skills',
      accent: '#ffe100',
      repository: 'https://example.com/org/repo',
      collections: { release: { title: 'Release', description: 'Shipping.', tags: ['release'], budget: 40 } },
    }),
    'upstream.json': JSON.stringify({ sources }),
    'guides/team.md': '# Team habits\n\nStart with `deploy-app`.\n\n## Reviews\n\nTwo readers.\n',
    'skills/ops/deploy-app/SKILL.md': skillText('deploy-app', {
      description:
        'Deploys a web application to production servers. Use when shipping a release or rolling one back.',
      frontmatter: `tags: [release, web]\nversion: 1.2.0\nallowed-tools: Bash(git push *) Read\ncompatibility: ${LONG_WORD}`,
      intro: deployIntro,
    }),
    'skills/ops/deploy-app/references/hosts.md': `# Hosts\n\n${'Filler.\n\n'.repeat(60)}## Regions\n\nThe zeppelin cluster is in the north.\n`,
    'skills/ops/deploy-app/nodes/rollback.md': '# Rollback\n\nGo back to [[SKILL]].\n',
    'skills/ops/deploy-app/scripts/ship.sh': executable(`#!/bin/sh\necho "${LONG_WORD}"\n`),
    'skills/ops/deploy-app/assets/pixel.png': PIXEL,
    [`skills/ops/deploy-app/assets/${LONG_WORD}.bin`]: Buffer.from([0, 255, 1]),
    'skills/data/migrate-database/SKILL.md': skillText('migrate-database', {
      description:
        'Changes a database schema without losing rows. Use when adding a column or renaming a table.',
      frontmatter: 'tags: [release]',
    }),
    ...skill('review-zh', {
      description: '中文代码审查专家，生成详细的审查报告。',
      body: '## 工作流程\n\n检查数据库连接池的配置。\n',
    }),
    ...skill('lint-code', { body: skeletonBody.replace('the checks', 'the linter') }),
    ...Object.assign({}, ...fillers),
  });
  const sync = await skillsite(library, ['vendor', 'sync']);
  expect(sync.status, sync.stderr).toBe(0);
  writeFiles(join(library, 'upstream/basics'), {
    'format-code/SKILL.md': `${skillText('format-code')}\nUse tabs.\n`,
  });
  expect((await skillsite(library, ['vendor', 'patch', 'format-code'])).status).toBe(0);
  commitAll(library);
  return library;
}

export const EVERY_KIND_OF_PAGE = [
  '',
  'catalog/2/',
  'skills/deploy-app/',
  'skills/review-zh/',
  'skills/lint-code/',
  'skills/format-code/',
  'files/deploy-app/references-hosts-md/',
  'files/deploy-app/scripts-ship-sh/',
  'files/deploy-app/assets-pixel-png/',
  `files/deploy-app/${`${LONG_WORD}-bin`.slice(-60)}/`,
  'collections/release/',
  'topics/',
  'topics/release/',
  'health/',
  'sources/',
  'sources/basics/',
  'search/',
  'guides/',
  'guides/team/',
  'guides/how-skills-work/',
  'guides/installing/',
  'guides/three-tiers/',
  '404.html',
];
