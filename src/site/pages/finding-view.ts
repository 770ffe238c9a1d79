import { maskSecrets } from '../../model/secrets.ts';
import { anchorOfLine } from '../../markdown/html/line-anchors.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { remembered } from '../../model/lazy.ts';
import type { Plugin } from '../../model/plugin.ts';
import { comparePositions } from '../../model/position.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { fileAddress, HEALTH_ADDRESS } from '../../publish/addresses.ts';
import { sourceEntryOf } from '../../publish/marketplace/source-entries.ts';
import { maskedLineOf } from '../../validate/lines.ts';
import { causesOf } from '../../validate/reporters/causes.ts';
import type { Site } from '../site.ts';
import { fileLinkAt } from './file-link.ts';

export interface FindingView extends Diagnostic {
  /** Its line, with any key masked. Only a skill's files are quoted: the config may name an internal skill. */
  quote?: string;
  lineHref?: string;
  /** Where the health page explains its rule. */
  ruleHref: string;
}

/** The causes that a list shows. The rest are counted. */
export const MOST_FINDINGS = 50;
const QUOTE_LENGTH = 160;

export const ruleId = (rule: string) => `rule.${rule}`;

/** Errors first. */
export function findingViews(site: Site, findings: Diagnostic[], skills: Skill[] = []): FindingView[] {
  const { addresses } = site;
  const maskedLinesOf = remembered(({ text = '' }: SkillFile) => maskSecrets(text).split('\n'));
  const sorted = findings.toSorted(
    (left, right) => Number(right.severity === 'error') - Number(left.severity === 'error'),
  );
  const causes = causesOf(sorted).slice(0, MOST_FINDINGS);
  const shown = new Set(causes.flatMap(({ first, examples }) => [first, ...examples]));
  return sorted.map((finding) => {
    const view = {
      ...finding,
      replacement: undefined,
      ruleHref: addresses.href(HEALTH_ADDRESS, ruleId(finding.rule)),
    };
    if (!shown.has(finding)) return view;
    const skill = skills.find(({ files }) => files.some(({ location }) => location === finding.file));
    const file = skill?.files.find(({ location }) => location === finding.file);
    if (!skill || !file) return { ...view, lineHref: hrefOutsideSkills(site, finding) };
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

/** A plugin's own files have pages. The others can be seen only in the repository. */
function hrefOutsideSkills(site: Site, { file, line }: Diagnostic): string | undefined {
  const source = site.sourceOf('blob', file);
  return source ? `${source}#L${line}` : fileLinkAt(site, file, line).href;
}

/** Those in a plugin's entry in a marketplace file. */
export async function findingsInEntry(site: Site, plugin: Plugin): Promise<Diagnostic[]> {
  const entry = await sourceEntryOf(site.library, plugin);
  return site.diagnostics.filter(
    (finding) =>
      finding.skill === null &&
      finding.file === entry?.location &&
      comparePositions(finding, entry.node.position) >= 0 &&
      (!entry.end || comparePositions(finding, entry.end) < 0),
  );
}

function around(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - QUOTE_LENGTH / 4, line.length - QUOTE_LENGTH));
  const end = start + QUOTE_LENGTH;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`;
}
