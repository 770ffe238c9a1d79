import pMap from 'p-map';
import { levelUnder } from '../../src/validate/rule.ts';
import { rules } from '../../src/validate/rule-list.ts';
import { findingsOf } from './examples.ts';

const INTRODUCTION = `# Rules

<!-- Written from src/validate/rules. To refresh it: npm test -- tests/validate --update -->

What \`skillsite validate\` checks. Every example runs as a test, and is judged by its own rule alone.
To change a severity or silence a finding, see [Configuration](config.md#severities).`;

const prose = (text) => text.replace(/[<*_[\\|]/g, '\\$&');
const code = (words) => words.map((word) => `\`${word}\``).join(', ');

function notesOn(rule) {
  return [
    rule.targets && `Only with \`--target\` ${code(rule.targets)}.`,
    rule.errorFor && `An error with \`--target\` ${code(rule.errorFor)}.`,
    rule.failing.before && 'Only with `--since`.',
    rule.fixable && '`--fix` fixes it where the fix is certain.',
  ].filter(Boolean);
}

/** The files of an example, less those that `known` already shows. */
function listing(files, known = {}) {
  const describe = (file) =>
    file.described ?? file.special ?? (file.linkTo && `a symbolic link to ${file.linkTo}`);
  const shown = (file) => file && (describe(file) ? ` (${describe(file)})` : `\n${file.trimEnd()}`);
  const changed = Object.entries(files).filter(([path, file]) => shown(file) !== shown(known[path]));
  const parts = [
    ...changed.map(([path, file]) => `==> ${path}${shown(file)}`),
    ...Object.keys(known).flatMap((path) => (path in files ? [] : `==> ${path} (gone)`)),
  ];
  return `\`\`\`text\n${parts.join('\n\n')}\n\`\`\``;
}

async function sectionOf(rule) {
  const { files, before } = rule.failing;
  const [{ file, line, column, severity, message }] = await findingsOf(rule, rule.failing);
  return [
    `## ${rule.id}`,
    [prose(rule.summary), prose(rule.reason), ...notesOn(rule)].join(' '),
    `**Remedy.** ${prose(rule.remedy)}`,
    '<details><summary>Examples</summary>',
    ...(before ? ['At the ref:', listing(before)] : []),
    before ? 'This change fails:' : 'This fails:',
    listing(files, before),
    `\`\`\`text\n${file}:${line}:${column} ${severity} ${rule.id}\n  ${message}\n\`\`\``,
    'With this change it passes:',
    listing(rule.passing.files, files),
    '</details>',
  ].join('\n\n');
}

export async function rulesPage() {
  const rows = rules.map((rule) => {
    const when = rule.targets ? ' (`--target`)' : rule.failing.before ? ' (`--since`)' : '';
    const levels = ['skeleton', 'spec'].map((preset) => levelUnder(preset, rule));
    return `| [${rule.id}](#${rule.id})${when} | ${levels.join(' | ')} | ${prose(rule.summary)} |`;
  });
  const table = ['| Rule | `skeleton` | `spec` | Finds |', '|---|---|---|---|', ...rows].join('\n');
  return `${[INTRODUCTION, table, ...(await pMap(rules, sectionOf, { concurrency: 1 }))].join('\n\n')}\n`;
}
