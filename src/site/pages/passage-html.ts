import { escapeHtml, plural } from '../../model/text.ts';
import type { ChangeView } from './history-view.ts';

const TAGS = { added: 'ins', removed: 'del' };

/** The changed words of a change, as a list for its page and for the feed. */
export function passagesHtml({
  passages,
  morePassages,
}: Pick<ChangeView, 'passages' | 'morePassages'>): string {
  const rows = passages.map(({ path, words }) => {
    const runs = words.map(({ text, status }) =>
      status ? `<${TAGS[status]}>${escapeHtml(text)}</${TAGS[status]}>` : escapeHtml(text),
    );
    return `<li><code>${escapeHtml(path)}</code> ${runs.join(' ')}</li>`;
  });
  if (morePassages > 0) rows.push(`<li>${plural(morePassages, 'other passage')} changed.</li>`);
  return rows.length > 0 ? `<ul class="passages-changed">${rows.join('')}</ul>` : '';
}
