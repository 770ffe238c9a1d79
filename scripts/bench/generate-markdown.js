const commonWords = `the to and a of for in with is use or when if that on file not from as be this it are run
  each code user create check before all data test add new error project should only name must set step by
  output request review change build config list service value type first then never update command report`
  .trim()
  .split(/\s+/);
const syllables =
  'ba con de dis en fi gra in ker lo ma ne or pli ques re sta ter un val wor ex ly tion ment'.split(' ');
const VOCABULARY_SIZE = 25_000;

/**
 * Writes made-up Markdown with the mix of prose, lists, tables and code that real skills have.
 * @param {import('./random.js').Random} random
 */
export function markdownWriter({ next, between, pick, several }) {
  const rareWord = () => several(2, 4, () => pick(syllables)).join('');
  const vocabulary = [...commonWords, ...several(VOCABULARY_SIZE, VOCABULARY_SIZE, rareWord)];
  // Zipf's law, which is what decides the size of a search index.
  const word = () => vocabulary[Math.floor(vocabulary.length ** next()) - 1];
  const words = (/** @type {number} */ least, /** @type {number} */ most) =>
    several(least, most, word).join(' ');
  const phrase = () => words(2, 5).replace(/^./, (letter) => letter.toUpperCase());
  const inline = () =>
    pick([
      word(),
      word(),
      `\`${rareWord()}\``,
      `**${words(1, 2)}**`,
      `[${word()}](https://example.com/${word()})`,
    ]);
  const sentence = () => `${phrase()} ${inline()} ${words(2, 9)}.`;

  /** @type {Record<string, () => string>} */
  const codeLines = {
    bash: () => `${rareWord()} ${word()} --${word()} "$${rareWord().toUpperCase()}" | grep '${word()}'`,
    python: () =>
      `def ${rareWord()}(value, limit=${between(1, 99)}):\n    return value.get("${word()}")  # ${words(2, 5)}`,
    typescript: () => `const ${rareWord()}: string[] = await ${rareWord()}({ ${word()}: '${words(1, 3)}' });`,
    json: () => `{ "${word()}": "${words(1, 4)}", "${rareWord()}": ${between(1, 999)} }`,
    yaml: () => `${rareWord()}:\n  - ${word()}: ${words(1, 4)}`,
    csharp: () => `public async Task<int> ${rareWord()}(string key) => await Find(key, ${between(1, 99)});`,
    text: () => words(4, 10),
  };
  const code = () => {
    const [language, line] = pick(Object.entries(codeLines));
    return ['```' + language, ...several(2, 16, line), '```'].join('\n');
  };
  const paragraph = () => several(1, 4, sentence).join(' ');
  const bullets = () => several(2, 7, () => `- ${sentence()}`).join('\n');
  const steps = () => several(3, 6, (index) => `${index + 1}. ${sentence()}`).join('\n');
  const row = () => `| ${phrase()} | ${inline()} | ${words(3, 9)} |`;
  const table = () => [row(), '|---|---|---|', ...several(2, 7, row)].join('\n');

  return {
    rareWord,
    words,
    phrase,

    /** @param {number} size in bytes, roughly */
    sections(size) {
      let text = '';
      while (text.length < size) {
        const block = pick([paragraph, paragraph, bullets, bullets, steps, table, code, code, code]);
        text += `${text ? pick(['##', '###', '###']) : '##'} ${phrase()}\n\n${block()}\n\n`;
      }
      return text;
    },
  };
}
