const SCRIPTS: [language: string, letters: RegExp][] = [
  ['ja', /[\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ['ko', /\p{sc=Hangul}/gu],
  ['zh', /\p{sc=Han}/gu],
];

/** Browsers draw the same character differently for these languages, so text in one is marked as such. */
export function languageOf(text: string): string | undefined {
  const sample = text.slice(0, 400);
  return SCRIPTS.find(([, letters]) => (sample.match(letters)?.length ?? 0) > sample.length / 8)?.[0];
}
