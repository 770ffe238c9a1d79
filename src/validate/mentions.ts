/** So "references/a.md" mentions one file, but "references/" and "references/*.md" mention them all. */
export function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + word.length)) {
    const after = text.slice(at + word.length, at + word.length + 2);
    const startsHere = !/^\w/.test(word) || !/[\w-]/.test(text.charAt(at - 1));
    if (startsHere && !/^([\w-]|[./]\w)/.test(after)) return true;
  }
  return false;
}
