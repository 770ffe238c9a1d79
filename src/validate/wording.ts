import { formatCount, truncate } from '../model/text.ts';

export function quoted(text: string): string {
  return `"${truncate(text, 120)}"`;
}

/** `"a", "b" and 3 more`. */
export function quotedList(items: string[], most = 4): string {
  const shown = items.slice(0, most).map(quoted);
  if (items.length > most) shown.push(`${formatCount(items.length - most)} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}
