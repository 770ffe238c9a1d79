import { maskSecrets } from '../../model/secrets.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { remembered } from '../../model/lazy.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { fileAddress, HEALTH_ADDRESS } from '../../publish/addresses.ts';
import { maskedLineOf } from '../../validate/lines.ts';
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
  const maskedLinesOf = remembered(({ text = '' }: SkillFile) => maskSecrets(text).split('\n'));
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
      const line = () =>
        file.document
          ? maskedLineOf(file.document, finding.line)
          : (maskedLinesOf(file)[finding.line - 1] ?? '');
      const isOfWholeFile = finding.line === 1 && finding.column === 1 && !finding.end;
      return {
        ...view,
        quote: isOfWholeFile ? undefined : around(line(), finding.column),
        lineHref: addresses.href(fileAddress(skill, file), anchorOfLine(file, finding.line)),
      };
    });
}

function around(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - QUOTE_LENGTH / 4, line.length - QUOTE_LENGTH));
  const end = start + QUOTE_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`;
}
