import { describeCapability } from '../capabilities/summary.ts';
import { qualifiedName } from '../model/plugin.ts';
import { expandShorthand, webPageOf } from '../model/repository-address.ts';
import { formatCount, plural } from '../model/text.ts';
import type { TokenCost } from '../model/tokens.ts';
import { shortPin } from '../pins/manifest.ts';
import { passageText } from './changed-words.ts';
import {
  LABELS,
  REVIEW_LABELS,
  type Change,
  type FileChange,
  type LibraryDiff,
  type PinDiff,
  type PluginDiff,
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

const COSTS: [keyof TokenCost, string][] = [
  ['always', 'in every conversation'],
  ['onUse', 'on use'],
  ['onDemand', 'on demand'],
];
const STATUSES = ['added', 'removed', 'renamed', 'changed'] as const;
const MOST_FILES = 12;
const MOST_PASSAGES = 8;

const item = (text: string, details: Item[] = []): Item => ({ text, details });
const signed = (count: number) => `${count < 0 ? '-' : '+'}${formatCount(Math.abs(count))}`;

/** The wording and order that the text and Markdown reports share. */
export function outlineOf(diff: LibraryDiff, quote: Quoting): Outline {
  const counts = STATUSES.filter((status) => diff.summary[status] > 0).map(
    (status) => `${plural(diff.summary[status], 'skill')} ${status}`,
  );
  for (const status of STATUSES) {
    const { length } = diff.plugins.filter((plugin) => plugin.status === status);
    if (length > 0) counts.push(`${plural(length, 'plugin')} ${status}`);
  }
  if (diff.pins.length > 0) counts.push(`${plural(diff.pins.length, 'source')} changed`);
  if (diff.settings.length > 0) counts.push(`${plural(diff.settings.length, 'setting')} changed`);
  const { before, after } = diff.tokens;
  const groups = [
    { title: 'Review first', items: reviewItems(diff, quote) },
    {
      title: 'Overrides and patches to check',
      items: diff.skills.flatMap((skill) => localWorkItems(skill, quote)),
    },
    {
      title: 'Settings',
      items: diff.settings.filter(({ review }) => !review).map((change) => changeItem(change, quote)),
    },
    { title: 'Pins', items: diff.pins.map((pin) => pinItem(pin, quote)) },
    { title: 'Plugins', items: diff.plugins.map((plugin) => changedItem(plugin, quote)) },
    { title: 'Skills', items: diff.skills.map((skill) => changedItem(skill, quote)) },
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

function reviewItems({ skills, plugins, pins, settings }: LibraryDiff, quote: Quoting): Item[] {
  const changes = Object.keys(REVIEW_LABELS).flatMap((kind) =>
    [...plugins, ...skills].flatMap((changed) =>
      changed.changes
        .filter((change) => change.kind === kind)
        .map((change) => changeItem(change, quote, `${nameOf(changed, quote)}: `)),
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
  return [
    ...settings.filter(({ review }) => review).map((change) => changeItem(change, quote)),
    ...changes,
    ...sources,
  ];
}

function nameOf(changed: SkillDiff | PluginDiff, quote: Quoting): string {
  if ('path' in changed) {
    const plugins = [...changed.plugins, ...(changed.source ? [changed.source] : [])];
    return (
      quote.name(qualifiedName({ ...changed, plugins })) +
      (changed.overriddenBy === null ? '' : ' (upstream, overridden)')
    );
  }
  return `${quote.name(changed.name)} (plugin${changed.source ? `, not vendored from ${quote.value(changed.source)}` : ''})`;
}

function changeItem(change: Change, quote: Quoting, prefix = ''): Item {
  const { kind, subject, before, after, capability, detail, mention, file, line } = change;
  if (capability) {
    const what = quote.value(describeCapability({ kind: capability, subject: subject ?? '', detail }));
    return item(`${prefix}${LABELS[kind]} ${what}${mention ? ' (a mention)' : ''}`, [
      item(`at ${quote.value(`${file}:${line}`)}: ${quote.value(after ?? '')}`),
    ]);
  }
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

/** All that is told of one skill, starting with what is to review. A capability comes without its quote. */
export function detailsOf(skill: SkillDiff, quote: Quoting): Item[] {
  const toReview = skill.changes
    .filter(({ review }) => review)
    .map((change) => ({ ...changeItem(change, quote), ...(change.capability && { details: [] }) }));
  return [...toReview, ...changedItem(skill, quote).details];
}

/** What an agent reads first comes first. */
function passageItems(files: FileChange[], quote: Quoting): Item[] {
  const all = files
    .toSorted((left, right) => Number(right.path === 'SKILL.md') - Number(left.path === 'SKILL.md'))
    .flatMap(({ path, passages = [] }) => passages.map((passage) => ({ path, passage })));
  const more = all.length - MOST_PASSAGES;
  return [
    ...all
      .slice(0, MOST_PASSAGES)
      .map(({ path, passage }) =>
        item(`at ${quote.value(`${path}:${passage.line}`)}: ${quote.value(passageText(passage))}`),
      ),
    ...(more > 0 ? [item(`and ${plural(more, 'more passage')}`)] : []),
  ];
}

function changedItem(changed: SkillDiff | PluginDiff, quote: Quoting): Item {
  const { status, previousName, changes, files } = changed;
  const details = changes.filter(({ review }) => !review).map((change) => changeItem(change, quote));
  const movedAway = new Set(files.map(({ movedFrom }) => movedFrom));
  for (const fileStatus of status === 'removed' ? [] : ['added', 'changed', 'moved', 'removed']) {
    const paths = files
      .filter((file) => (file.movedFrom ? 'moved' : file.status) === fileStatus && !movedAway.has(file.path))
      .map(({ path, movedFrom }) => (movedFrom ? `${quote.value(movedFrom)} → ` : '') + quote.value(path));
    const more = paths.length > MOST_FILES ? ` and ${formatCount(paths.length - MOST_FILES)} more` : '';
    if (paths.length > 0)
      details.push(item(`files ${fileStatus}: ${paths.slice(0, MOST_FILES).join(', ')}${more}`));
  }
  details.push(...passageItems(files, quote));
  const tokens = 'tokens' in changed ? changed.tokens : undefined;
  const costs = COSTS.flatMap(([key, when]) => (tokens?.[key] ? `${signed(tokens[key])} ${when}` : []));
  if (costs.length > 0) details.push(item(`tokens: ${costs.join(', ')}`));
  const from = previousName === null ? '' : ` from ${quote.name(previousName)}`;
  return item(`${nameOf(changed, quote)}: ${status}${from}`, details);
}
