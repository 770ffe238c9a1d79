import { loadLibrary } from '../../src/library/load-library.ts';
import { makeFolder } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

const described = (name, description, options = {}) => skill(name, { description, body: '', ...options });

export const sampleFiles = {
  ...described('deploy', 'Ships a build to staging or production, and rolls back a bad release.', {
    body: '## Steps\n\nWarm the canary first.\n\n```js\nawait drainConnections();\n```\n',
  }),
  ...described(
    'deploy-preview',
    'Deploy a preview of a branch, so each deploy can be seen before you deploy. Checks SEO.',
  ),
  ...described('test-driven-development', 'Write a failing test, then the code that passes it.'),
  ...described('kubernetes-debugging', 'Finds why a pod restarts, from cluster events and container logs.'),
  ...described('kubernetes-scaling', 'Sizes the pod replicas and container limits of a cluster.'),
  ...described('review', 'Reads a pull request for mistakes. Do not use for spreadsheets or invoices.'),
  ...described('bookkeeping', 'Totals receipts in a ledger.', {
    frontmatter: 'when_to_use: When invoices are overdue.\nmetadata:\n  tags: [finance]',
    body: '## When to use\n\nAt the end of a quarter.\n\nNot this skill: payroll, which needs an accountant.\n',
  }),
  'skills/bookkeeping/references/rules.md': '# Depreciation\n',
  ...described('sandbox', 'Sets up a devcontainer with a style sheet linter and an API mock.'),
  ...described('what-next', 'Picks the coming chore, from a board made with Vue.js.'),
  ...described('zh-review', '中文代码审查专家，生成详细的审查报告'),
  ...described('zh-logs', '日志分析助手，识别异常并定位问题根因'),
  ...described('constructor', 'Explains __proto__ and toString.'),
};

export const loadSkills = async (files = sampleFiles) => (await loadLibrary(makeFolder(files))).skills;
