/**
 * The typos between two words, where swapping neighbours is one typo (Levenshtein counts two).
 * Gives `most + 1` as soon as there are more than `most`.
 */
export function typosBetween(left: string, right: string, most: number): number {
  if (Math.abs(left.length - right.length) > most) return most + 1;
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  if (at === left.length || at === right.length) return Math.abs(left.length - right.length);
  if (most === 0) return 1;
  const after = (fromLeft: number, fromRight: number) =>
    1 + typosBetween(left.slice(at + fromLeft), right.slice(at + fromRight), most - 1);
  const swapped = left[at] === right[at + 1] && left[at + 1] === right[at];
  return Math.min(after(1, 1), after(1, 0), after(0, 1), swapped ? after(2, 2) : Infinity);
}
