// What the author meant by a value that YAML cannot read.

/** One pair of quotes around it all. An apostrophe within a word closes nothing. */
const WRAPPED = /^"([^"]*)"$|^'((?:[^']|(?<=\p{L})'(?=\p{L}))*)'$/u;
/** Quotes around it all, with more inside that open after a space and close after a word. */
const WRAPPED_WITH_QUOTES = /^"([^"]*(?:(?<=\s)"[^\s"][^"]*"(?<!\s")[^"]*)+)"$/;
/** A key, however its colon is typed, an item, a comment, or a marker of a merge conflict. */
const NOT_PROSE = /^(["']?[\w.-]+["']?\s*[:：=](?!\/\/)|- |#|[<=>|]{7})/;

/** The likeliest reading. */
export function intendedValue(raw: string): string {
  const text = joined(raw.replace(/^[|>][+-]?[ \t]*\n/, ''));
  const [, double, single] = WRAPPED.exec(text) ?? WRAPPED_WITH_QUOTES.exec(text) ?? [];
  return double ?? single ?? text;
}

/** Whether that is the only reading, so that `--fix` may write it. `indent` is that of the key. */
export function hasOneReading(key: string, raw: string, indent: number): boolean {
  const [first = '', ...more] = raw.split('\n');
  const continues = (line: string) =>
    line.search(/[^ ]/) > indent && /\S/.test(line) && !NOT_PROSE.test(line.trim());
  if (!more.every(continues) || /^[|>][+\d-]*\s*$/.test(first)) return false;
  const text = joined(raw);
  // A list or map may be meant as one, "*name" as an alias, and " #" may start a comment.
  if (key === 'metadata' || key === 'hooks' || /^[[{][^\]}]*$|^\*[\w-]+$/.test(text)) return false;
  const quote = /^["']/.exec(text)?.[0];
  if (!quote) return !/\s#/.test(text);
  // An escape may be meant as one, or as its two characters.
  if (/\\["\\]|''/.test(text)) return false;
  if (intendedValue(raw) !== text) return true;
  // A quoted phrase opens the sentence, and what follows it is no key.
  const [, , ...rest] = text.split(quote);
  return (
    rest.length % 2 === 1 &&
    !text.endsWith(quote) &&
    !/\s#/.test(text) &&
    !NOT_PROSE.test(rest.join(quote).trim())
  );
}

function joined(raw: string): string {
  return raw
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}
