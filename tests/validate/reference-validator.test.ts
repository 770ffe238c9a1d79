import { expect, test } from 'vitest';
import { check } from './examples.ts';

const longest = 'x'.repeat(1024);
const described = (yaml) => `description: Deploys. Use when asked.\n${yaml}`;

async function errorsIn(yaml, target) {
  const found = await check({ 'skills/a/SKILL.md': `---\nname: a\n${yaml}\n---\n\n# A\n` }, { target });
  return found.filter(({ severity }) => severity === 'error').map(({ message }) => message);
}

// Each verdict is that of StrictYAML, which the reference validator reads with, and of its limits.
test.each([
  ['description: Deploys\tit.', 'a tab'],
  ['description:\tDeploys it.', 'a tab'],
  ['description: Deploys it.\t', 'a tab'],
  ['description: |\n  Deploys.\nlicense: M\tT', 'a tab'],
  ['description: Deploys\x7f it.', 'U+007F'],
  ['description: "Deploys\x80 it."', 'U+0080'],
  [described('metadata:\n  a:\n    b: c\n  d:\n      e: f'), 'not indented like'],
  [described('metadata:\n  <<: x'), 'merge key'],
  [`description: |\n  ${longest}`, '1,025 characters'],
  [`description: "${longest} "`, '1,025 characters'],
  [described(`compatibility: >\n  ${longest.slice(0, 500)}`), '501 characters'],
])('only --target agentskills fails case %#', async (yaml, cause) => {
  expect(await errorsIn(yaml, 'agentskills')).toEqual([expect.stringContaining(cause)]);
  expect(await errorsIn(yaml)).toEqual([]);
});

test.each([
  'description: "Deploys\tit." # a\tnote',
  "description: 'Deploys\tit. 🚀'",
  'description: |\n  Deploys\tit.',
  `description: >-\n  ${longest}`,
  described('metadata:\n  a:\n    b: c\n  d:\n    e: f'),
  described('metadata:\n  "<<": x'),
])('--target agentskills passes case %#', async (yaml) => {
  expect(await errorsIn(yaml, 'agentskills')).toEqual([]);
});
