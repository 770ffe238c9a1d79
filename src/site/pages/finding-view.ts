import { maskSecrets } from '../../capabilities/secrets.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Skill } from '../../model/skill.ts';
import { fileAddress, HEALTH_ADDRESS } from '../../publish/addresses.ts';
import type { Site } from '../site.ts';
import { anchorOfLine } from './line-link.ts';

export interface FindingView extends Diagnostic {
  /** Its line, with any key masked. Only a skill's files are quoted: the config may name an internal skill. */
  quote?: string;
  lineHref?: string;
  /** Where the health page explains its rule. */
  ruleHref: string;
}

/** Those that a list shows. The rest are counted. */
export const MOST_FINDINGS = 50;
const QUOTE_LENGTH = 160;

export const ruleId = (rule: string) => `rule.${rule}`;

/** Errors first. */
export function findingViews(
  { addresses, sourceOf }: Site,
  findings: Diagnostic[],
  skills: Skill[] = [],
): FindingView[] {
  const linesByFile = new Map<string, string[]>();
  return findings
    .toSorted((left, right) => Number(right.severity === 'error') - Number(left.severity === 'error'))
    .map((finding, index) => {
      const view = {
        ...finding,
        replacement: undefined,
        ruleHref: addresses.href(HEALTH_ADDRESS, ruleId(finding.rule)),
      };
      if (index >= MOST_FINDINGS) return view;
      const skill = skills.find(({ files }) => files.some(({ location }) => location === finding.file));
      const file = skill?.files.find(({ location }) => location === finding.file);
      if (!skill || !file) {
        const source = sourceOf('blob', finding.file);
        return { ...view, lineHref: source && `${source}#L${finding.line}` };
      }
      const lines =
        linesByFile.get(file.location) ?? maskSecrets(file.document?.text ?? file.text ?? '').split('\n');
      linesByFile.set(file.location, lines);
      const isOfWholeFile = finding.line === 1 && finding.column === 1 && !finding.end;
      return {
        ...view,
        quote: isOfWholeFile ? undefined : around(lines[finding.line - 1] ?? '', finding.column),
        lineHref: addresses.href(fileAddress(skill, file), anchorOfLine(file, finding.line)),
      };
    });
}

function around(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - QUOTE_LENGTH / 4, line.length - QUOTE_LENGTH));
  const end = start + QUOTE_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`;
}
