import { distance } from 'fastest-levenshtein';

/** Orders by UTF-16 unit, so that output never depends on the locale. */
export function compareText(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

export function codePointLength(text: string): number {
  return Array.from(text).length;
}

/** Lower-case letters and digits of any script, joined by single hyphens. May be empty. */
export function slugify(text: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join('-') ?? '';
}

/** Returns a function that gives each slug once, numbering the repeats. */
export function slugDispenser(): (slug: string) => string {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return (slug) => {
    let count = repeats.get(slug) ?? 1;
    let unique = slug;
    while (taken.has(unique)) unique = `${slug}-${++count}`;
    repeats.set(slug, count);
    taken.add(unique);
    return unique;
  };
}

/** The candidate that `typed` is most likely a misspelling of. */
export function closest(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = typed.length < 6 ? 2 : 3;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bestDistance) continue;
    const edits = editsBetween(typed.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** Two letters that changed places are one typo, not two. */
function editsBetween(left: string, right: string): number {
  const edits = distance(left, right);
  if (edits !== 2) return edits;
  let at = 0;
  while (left[at] === right[at]) at++;
  return left.slice(0, at) + left.charAt(at + 1) + left.charAt(at) + left.slice(at + 2) === right ? 1 : 2;
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const [amount, unit] = bytes < 1024 ** 2 ? [bytes / 1024, 'KiB'] : [bytes / 1024 ** 2, 'MiB'];
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${unit}`;
}

/** One line of at most `length` code points. */
export function truncate(text: string, length: number): string {
  const line = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  if (line.length <= length) return line;
  if (!/[\ud800-\udfff]/.test(line)) return `${line.slice(0, length - 1).trimEnd()}…`;
  const points = Array.from(line);
  return points.length <= length
    ? line
    : `${points
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`;
}

/** Spells out control and direction-changing characters, which could otherwise drive a terminal. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

const escapes: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#x27;',
  '\0': '\uFFFD',
};

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"'\0]/g, (character) => escapes[character] ?? character);
}

const NAMES_SHOWN = 50;

/** A list that stays short however many names there are. */
export function someOf(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
