import { expandShorthand, webPageOf } from '../model/repository-address.ts';
import { formatCount, plural } from '../model/text.ts';
import type { TokenCost } from '../model/tokens.ts';
import { shortPin } from '../pins/manifest.ts';
import {
  REVIEW_KINDS,
  type Change,
  type ChangeKind,
  type LibraryDiff,
  type PinDiff,
  type SkillDiff,
} from './library-diff.ts';

/** How a format shows text that comes from a library. */
export interface Quoting {
  name(text: string): string;
  value(text: string): string;
}

export interface Item {
  text: string;
  details: Item[];
}

export interface Outline {
  summary: string;
  groups: { title: string; items: Item[] }[];
}

const LABELS: Record<ChangeKind, string> = {
  'script-added': 'new script',
  'script-changed': 'script changed',
  'script-removed': 'script removed',
  'tool-added': 'allowed-tools widened by',
  'tool-narrowed': 'allowed-tools narrowed',
  'tool-removed': 'allowed-tools no longer has',
  'guardrail-added': 'guardrail added',
  'guardrail-changed': 'guardrail reworded',
  'guardrail-removed': 'guardrail removed',
  'hook-added': 'new hook',
  'hook-removed': 'hook removed',
  'command-added': 'new inline command',
  'command-removed': 'inline command removed',
  'restriction-added': 'restriction added',
  'restriction-removed': 'restriction removed',
  'description-changed': 'description',
  'field-changed': 'frontmatter',
  moved: 'moved',
  'override-added': 'now overridden',
  'override-removed': 'no longer overridden',
  'section-added': 'section added',
  'section-changed': 'section edited',
  'section-removed': 'section removed',
};
const COSTS: [keyof TokenCost, string][] = [
  ['always', 'in every conversation'],
  ['onUse', 'on use'],
  ['onDemand', 'on demand'],
];
const STATUSES = ['added', 'removed', 'renamed', 'changed'] as const;
const MOST_FILES = 12;

const item = (text: string, details: Item[] = []): Item => ({ text, details });
const signed = (count: number) => `${count < 0 ? '-' : '+'}${formatCount(Math.abs(count))}`;

/** The wording and order that the text and Markdown reports share. */
export function outlineOf(diff: LibraryDiff, quote: Quoting): Outline {
  const counts = STATUSES.filter((status) => diff.summary[status] > 0).map(
    (status) => `${plural(diff.summary[status], 'skill')} ${status}`,
  );
  if (diff.pins.length > 0) counts.push(`${plural(diff.pins.length, 'source')} changed`);
  const { before, after } = diff.tokens;
  const groups = [
    { title: 'Review first', items: reviewItems(diff, quote) },
    {
      title: 'Overrides and patches to check',
      items: diff.skills.flatMap((skill) => localWorkItems(skill, quote)),
    },
    { title: 'Pins', items: diff.pins.map((pin) => pinItem(pin, quote)) },
    { title: 'Skills', items: diff.skills.map((skill) => skillItem(skill, quote)) },
    {
      title: 'Estimated tokens',
      items: COSTS.filter(([key]) => before[key] !== after[key]).map(([key, when]) =>
        item(
          `${when}: ${formatCount(before[key])} → ${formatCount(after[key])} (${signed(after[key] - before[key])})`,
        ),
      ),
    },
  ];
  return {
    summary: counts.length > 0 ? `${counts.join(', ')}.` : 'Nothing changed.',
    groups: groups.filter(({ items }) => items.length > 0),
  };
}

function reviewItems({ skills, pins }: LibraryDiff, quote: Quoting): Item[] {
  const changes = REVIEW_KINDS.flatMap((kind) =>
    skills.flatMap((skill) =>
      skill.changes
        .filter((change) => change.kind === kind)
        .map((change) => changeItem(change, quote, `${nameOf(skill, quote)}: `)),
    ),
  );
  const sources = pins.flatMap(({ source, before, after, licenseChanged }) => [
    ...(before && after && before.origin !== after.origin
      ? [
          item(
            `${quote.name(source)}: now comes from ${quote.value(after.origin)}, not ${quote.value(before.origin)}`,
          ),
        ]
      : []),
    ...(licenseChanged
      ? [item(`${quote.name(source)}: its licence changed. Check "license" in upstream.json.`)]
      : []),
  ]);
  return [...changes, ...sources];
}

function nameOf({ name, overriddenBy }: SkillDiff, quote: Quoting): string {
  return quote.name(name) + (overriddenBy === null ? '' : ' (upstream, overridden)');
}

function changeItem({ kind, subject, before, after }: Change, quote: Quoting, prefix = ''): Item {
  const head = prefix + LABELS[kind] + (subject === undefined ? '' : ` ${quote.value(subject)}`);
  if (before !== undefined && after !== undefined) {
    return before.length + after.length <= 70
      ? item(`${head}: ${quote.value(before)} → ${quote.value(after)}`)
      : item(`${head}:`, [item(`was: ${quote.value(before)}`), item(`now: ${quote.value(after)}`)]);
  }
  const value = after ?? before;
  const verb = kind === 'field-changed' ? (after === undefined ? ' removed' : ' added') : '';
  return item(value === undefined ? head : `${head}${verb}: ${quote.value(value)}`);
}

function localWorkItems({ name, status, overriddenBy, patch }: SkillDiff, quote: Quoting): Item[] {
  const sitsOn = (what: string, path: string, more = '') =>
    item(`The ${what} ${quote.value(path)} sits on ${quote.name(name)}, which was ${status}.${more}`);
  return [
    ...(overriddenBy === null ? [] : [sitsOn('override', overriddenBy, ' Agents still get the override.')]),
    ...(patch === null || status !== 'changed' ? [] : [sitsOn('patch', patch)]),
  ];
}

function pinItem({ source, before, after }: PinDiff, quote: Quoting): Item {
  const [from, to] = [before, after].map((side) => side && quote.value(shortPin(side.pin)));
  const head = quote.name(source);
  if (!before) return item(`${head}: added at ${to}, from ${quote.value(after?.origin ?? '')}`);
  if (!after) return item(`${head}: removed, was at ${from}`);
  if (before.pin === after.pin) return item(`${head}: still at ${to}`);
  const page = webPageOf(expandShorthand(after.origin));
  const compare =
    page?.startsWith('https://github.com/') &&
    before.origin === after.origin &&
    /^\w+$/.test(before.pin + after.pin);
  return item(
    `${head}: ${from} → ${to}`,
    compare ? [item(`${page}/compare/${before.pin}...${after.pin}`)] : [],
  );
}

function skillItem(skill: SkillDiff, quote: Quoting): Item {
  const { status, previousName, changes, files, tokens } = skill;
  const details = changes.filter(({ review }) => !review).map((change) => changeItem(change, quote));
  for (const fileStatus of status === 'removed' ? [] : ['added', 'changed', 'removed']) {
    const paths = files.filter((file) => file.status === fileStatus).map(({ path }) => quote.value(path));
    const more = paths.length > MOST_FILES ? ` and ${formatCount(paths.length - MOST_FILES)} more` : '';
    if (paths.length > 0)
      details.push(item(`files ${fileStatus}: ${paths.slice(0, MOST_FILES).join(', ')}${more}`));
  }
  const costs = COSTS.filter(([key]) => tokens[key] !== 0).map(
    ([key, when]) => `${signed(tokens[key])} ${when}`,
  );
  if (costs.length > 0) details.push(item(`tokens: ${costs.join(', ')}`));
  const from = previousName === null ? '' : ` from ${quote.name(previousName)}`;
  return item(`${nameOf(skill, quote)}: ${status}${from}`, details);
}
