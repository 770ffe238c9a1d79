import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { markdownWriter } from './generate-markdown.js';
import { seededRandom } from './random.js';

// From github/awesome-copilot, whose 417 skills have 580 supporting Markdown files.
const MEDIAN_SKILL_BYTES = 6400;
const MEDIAN_REFERENCE_BYTES = 4800;
const SHARE_WITH_REFERENCES = 0.3;
const SHARE_WITH_A_SCRIPT = 0.1;

/**
 * Writes a library shaped like a large public one. The same seed gives the same bytes.
 * @param {string} folder
 * @param {{ size: number, seed: number }} options
 */
export function generateLibrary(folder, { size, seed }) {
  const random = seededRandom(seed);
  const { rareWord, words, phrase, sections } = markdownWriter(random);
  const tags = random.several(30, 30, rareWord);
  const unique = new Set();
  while (unique.size < size) unique.add(random.several(2, 3, rareWord).join('-'));
  const names = [...unique];

  for (const name of names) {
    /** @type {Record<string, string>} */
    const files = {};
    if (random.next() < SHARE_WITH_REFERENCES) {
      for (const topic of random.several(1, 8, rareWord)) {
        files[`references/${topic}.md`] = `# ${phrase()}\n\n${sections(random.size(MEDIAN_REFERENCE_BYTES))}`;
      }
    }
    if (random.next() < SHARE_WITH_A_SCRIPT) {
      const lines = random.several(20, 200, () => `${rareWord()} = print("${words(2, 8)}")\n`);
      files[`scripts/${rareWord()}.py`] = lines.join('');
    }
    const links = [...Object.keys(files), ...random.several(0, 2, () => `../${random.pick(names)}/SKILL.md`)];
    files['SKILL.md'] = [
      '---',
      `name: ${name}`,
      `description: ${phrase()} ${words(8, 25)}. Use when ${words(8, 25)}.`,
      `metadata:\n  tags: ${random.pick(tags)}, ${random.pick(tags)}`,
      '---',
      `\n# ${phrase()}\n`,
      ...links.map((path) => `- [${phrase()}](${path})`),
      `\n${sections(random.size(MEDIAN_SKILL_BYTES))}`,
    ].join('\n');

    for (const [path, text] of Object.entries(files)) {
      const file = join(folder, 'skills', name, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
  }
}
