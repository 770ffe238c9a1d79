// Finds the names of private things in text, and takes out what a manifest or a readme says of them.

export type TextTest = (text: string) => boolean;

/** Scripts that put no spaces between words are not among these, so a name is found in the middle of their text. */
const LETTER = String.raw`[a-z\d\u00c0-\u052f]`;
const WORDS = /[\p{L}\p{M}\p{N}]+/gu;

/** Tells whether a text holds one of the `hidden` names, as `pay-run` or "Pay Run". A name that is also `shown` is no secret. */
export function nameFinder(hidden: string[], shown: string[] = []): TextTest {
  const known = new Set(shown);
  const names = hidden.flatMap((name) =>
    known.has(name) ? [] : (name.match(WORDS)?.join(String.raw`[^\p{L}\p{N}]{1,3}`) ?? []),
  );
  if (names.length === 0) return () => false;
  // `code-review` is another name than `review`.
  const pattern = new RegExp(`(?<!${LETTER}-?)(?:${[...new Set(names)].join('|')})(?!-?${LETTER})`, 'iu');
  return (text) => pattern.test(text);
}

/** A manifest's values, less the sentences and keywords that name something private. */
export function withoutPrivateWords<Value extends object>(value: Value, namesPrivate: TextTest): Value {
  const members = Object.entries(value).map(([key, item]: [string, unknown]) => {
    if (!/^(description|keywords|tags|dependencies)$/.test(key)) return [key, item];
    if (Array.isArray(item)) return [key, item.filter((each) => !namesPrivate(JSON.stringify(each)))];
    if (typeof item !== 'string') return [key, item];
    const sentences = item.split(/(?<=[.!?]\s|[。！？])/).filter((sentence) => !namesPrivate(sentence));
    return [key, sentences.join('').trim() || undefined];
  });
  return Object.fromEntries(members) as Value;
}

/** In plain prose, a single word that happens to be a skill's name does not name it. */
const WRITTEN_AS_NAME =
  /(?<![\p{L}\p{N}])[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)+|(?<=[`*_[/:@]|(?:[|#]|^ {0,9}(?:[-*+]|\d\.)) {0,9})[\p{L}\p{N}]+(?= {0,9}(?:[`*_\]/)|:—–]|- |$))/gu;
const FENCE = /^\s*(```|~~~)/;
const OPENS_PASSAGE = /^\s*($|[-*+] |\d+[.)] |[|#<]|```|~~~)/;

/** A readme without the rows, items, paragraphs, sections and lines of code that name something private. */
export function withoutPrivatePassages(readme: string, namesPrivate: TextTest): string {
  if (!namesPrivate(readme)) return readme;
  const passages: { text: string; depth: number; indent: number }[] = [];
  let [isCode, isOpen] = [false, false];
  for (const line of readme.split(/(?<=\n)/)) {
    const last = passages.at(-1);
    const depth = isCode ? 0 : (/^#+(?= )/.exec(line)?.[0].length ?? 0);
    if (last && isOpen && !OPENS_PASSAGE.test(line)) last.text += line;
    else passages.push({ text: line, depth, indent: line.search(/\S|$/) });
    isOpen = !isCode && depth === 0 && line.trim() !== '' && !FENCE.test(line);
    if (FENCE.test(line)) isCode = !isCode;
  }
  let dropped: (typeof passages)[number] | undefined;
  const kept = passages.filter((passage) => {
    const { text, depth, indent } = passage;
    if (dropped?.depth && !(depth > 0 && depth <= dropped.depth)) return false;
    if (dropped && text.trim() === '') return true;
    if (dropped && !dropped.depth && indent > dropped.indent) return false;
    const isNamed = text.split(/\r?\n/).some((line) => line.match(WRITTEN_AS_NAME)?.some(namesPrivate));
    dropped = isNamed ? passage : undefined;
    return !isNamed;
  });
  return kept.map(({ text }) => text).join('');
}
