import type { Item } from '../diff/report-outline.ts';
import { sha256 } from '../model/hashes.ts';
import { escapeHtml, printable } from '../model/text.ts';
import { CHANGES_ADDRESS, FEED_PATH } from '../publish/addresses.ts';
import type { ChangeView, CommitView } from './pages/history-view.ts';
import type { Site } from './site.ts';

/** XML cannot hold control characters or these two, even as references. */
const xml = (text: string) => escapeHtml(printable(text).replace(/[\ufffe\uffff]/g, '\ufffd'));
const element = (tag: string, text: string) => `<${tag}>${xml(text)}</${tag}>`;

/** An Atom feed (RFC 4287) with one entry for each change to a skill. Its date is that of its newest entry. */
export function atomFeed({ title, addresses }: Site, commits: CommitView[]): string {
  const url = (href: string) => (addresses.origin ?? '') + href;
  const changesUrl = url(addresses.href(CHANGES_ADDRESS));
  const entries = commits.flatMap((commit) =>
    commit.changes.map((change, index) => {
      const namesakes = commit.changes.slice(0, index).filter(({ name }) => name === change.name);
      return [
        '<entry>',
        element('id', idOf(`${commit.id} ${change.name} ${namesakes.length}`)),
        element('title', titleOf(change)),
        element('updated', commit.time),
        `<link href="${xml(change.href ? url(change.href) : `${changesUrl}#commit.${commit.id}`)}"/>`,
        `<content type="html">${xml(contentOf(commit, change))}</content>`,
        '</entry>',
      ].join('');
    }),
  );
  const times = commits.map(({ time }) => time).sort();
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element('id', addresses.absolute(FEED_PATH) ?? idOf(title)),
    element('title', `Changes to ${title}`),
    element('updated', times.at(-1) ?? '1970-01-01T00:00:00Z'),
    `<author>${element('name', title)}</author>`,
    `<link rel="self" href="${xml(url(addresses.href(FEED_PATH)))}"/>`,
    `<link href="${xml(changesUrl)}"/>`,
    ...entries,
    '</feed>\n',
  ].join('\n');
}

/** A UUID of version 8, made from a hash. It stays the same when the site moves. */
const idOf = (text: string) =>
  sha256(text).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, 'urn:uuid:$1-$2-8$3-8$4-$5');

function titleOf({ name, status, previousName, successor, version }: ChangeView): string {
  const from = previousName ? ` from ${previousName}` : '';
  const instead = successor ? `, and replaced by ${successor.name}` : '';
  return `${name} was ${status}${from}${instead}${version ? ` (${version})` : ''}`;
}

function contentOf({ id, href, subject }: CommitView, change: ChangeView): string {
  const commit = href ? `<a href="${escapeHtml(href)}">${id.slice(0, 7)}</a>` : id.slice(0, 7);
  return `<p>Commit ${commit}${subject ? `: ${escapeHtml(subject)}` : ''}</p>${change.passages}${listOf(change.details)}`;
}

function listOf(items: Item[]): string {
  const rows = items.map(({ text, details }) => `<li>${escapeHtml(text)}${listOf(details)}</li>`);
  return rows.length > 0 ? `<ul>${rows.join('')}</ul>` : '';
}
