import type { Words } from '../../diff/changed-words.ts';
import { detailsOf, type Item, type Quoting } from '../../diff/report-outline.ts';
import type { PastChange, PastCommit, PublishedHistory } from '../../history/published-history.ts';
import { successionOf } from '../../model/successor.ts';
import { plural, printable, truncate, escapeHtml } from '../../model/text.ts';
import type { Site } from '../site.ts';
import { skillLink, type SkillLink } from './skill-row.ts';

export interface ChangeView {
  /** The name that the skill had then. */
  name: string;
  /** Its page today. */
  href?: string;
  status: 'added' | 'changed' | 'renamed' | 'removed' | 'retired';
  previousName?: string;
  successor?: SkillLink;
  /** Such as `1.2.0`, or `1.1.0 → 1.2.0`. */
  version?: string;
  details: Item[];
  /** The words that changed, as a list in HTML. Those of SKILL.md come first. */
  passages: string;
}

export interface CommitView {
  id: string;
  href?: string;
  /** As `2026-01-31T12:00:00Z`. */
  time: string;
  subject?: string;
  changes: ChangeView[];
}

const MOST_DETAILS = 15;
const LAST_TIME = Date.UTC(9999, 11, 31);

const shown = (text: string, length = 300) => printable(truncate(text, length));
const QUOTING: Quoting = { name: shown, value: (text) => `“${shown(text)}”` };

export function commitView(site: Site, { id, time, subject, changes }: PastCommit): CommitView {
  return {
    id,
    href: site.addresses.commit(id),
    time: new Date(Math.min(time * 1000 || 0, LAST_TIME)).toJSON().replace('.000', ''),
    subject: subject && shown(subject, 200),
    changes: changes.map((change) => changeView(site, change)),
  };
}

function changeView(site: Site, { diff, skill, version, versionBefore }: PastChange): ChangeView {
  const { name, status, previousName } = diff;
  const succession = status === 'removed' ? successionOf(site.library, name) : undefined;
  const isNamesake = status === 'removed' && skill && !succession;
  const note = isNamesake
    ? `This was the skill at ${diff.path}. The library has a skill of this name today.`
    : succession?.chain[0]?.reason;
  const all = [
    ...(note ? [{ text: shown(note), details: [] }] : []),
    ...detailsOf({ ...diff, files: diff.files.map((file) => ({ ...file, passages: undefined })) }, QUOTING),
  ];
  const passages = diff.files
    .toSorted((left, right) => Number(right.path === 'SKILL.md') - Number(left.path === 'SKILL.md'))
    .flatMap(({ path, passages = [] }) => passages.map(({ words }) => ({ path, words })));
  const open = passages.filter(({ words }) => words.length > 0).slice(0, MOST_DETAILS);
  const more = all.length - MOST_DETAILS;
  const versions = [...new Set([versionBefore, version])].flatMap((each) => (each ? shown(each, 40) : []));
  const link = skill && skillLink(site, skill);
  return {
    name,
    href: status === 'removed' ? undefined : link?.href,
    status: succession ? 'retired' : status,
    previousName: previousName ?? undefined,
    successor: succession && link,
    version: version ? versions.join(' → ') : undefined,
    details:
      more > 1 ? [...all.slice(0, MOST_DETAILS), { text: `and ${more} more changes`, details: [] }] : all,
    passages: passagesHtml(open, passages.length - open.length),
  };
}

/** Says what a list of changes does not cover, so that nobody reads a gap as "nothing changed". */
export function coverageOf(history: PublishedHistory | undefined): string | undefined {
  if (!history) return 'The site was built without its git history, so no changes are known.';
  const { commits, reachesStart, unreadable } = history;

  const cut =
    commits.length > 0
      ? 'The history covers only the newest changes to the library. Older ones are not shown.'
      : 'The site was built without the library’s earlier commits, so no changes are known.';
  const gaps = `${plural(unreadable, 'commit')} could not be read, so some changes may be missing.`;
  return [...(reachesStart ? [] : [cut]), ...(unreadable > 0 ? [gaps] : [])].join(' ') || undefined;
}

const TAGS = { added: 'ins', removed: 'del' };

function passagesHtml(passages: { path: string; words: Words[] }[], more: number): string {
  const rows = passages.map(({ path, words }) => {
    const runs = words.map(({ text, status }) => {
      const html = escapeHtml(printable(text));
      return status ? `<${TAGS[status]}>${html}</${TAGS[status]}>` : html;
    });
    return `<li><code>${escapeHtml(shown(path))}</code> ${runs.join(' ')}</li>`;
  });
  if (more > 0) rows.push(`<li>${plural(more, 'other passage')} changed.</li>`);
  return rows.length > 0 ? `<ul class="passages-changed">${rows.join('')}</ul>` : '';
}
