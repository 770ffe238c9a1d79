import { editManifest, removeFromManifest } from '../../sources/store/edit-manifest.ts';
import { parseChoices, storedChoice, type Choice } from './choices.ts';

const EMPTY = '{\n  "version": 1,\n  "sources": []\n}\n';

/** The install file with these choices. Only the keys that differ are edited, so comments and layout stay. */
export function withChoices(file: Buffer | undefined, choices: Choice[]): string {
  const earlier = file ? parseChoices(file) : [];
  let text = file?.toString() ?? EMPTY;
  for (const choice of choices) {
    const index = earlier.findIndex(({ source }) => source === choice.source);
    const [before, after] = [earlier[index], storedChoice(choice)];
    if (!before) {
      text = editManifest(text, ['sources', -1], after);
      continue;
    }
    const stored = storedChoice(before);
    for (const key of Object.keys({ ...stored, ...after })) {
      if (JSON.stringify(stored[key]) !== JSON.stringify(after[key]))
        text = editManifest(text, ['sources', index, key], after[key]);
    }
  }
  const dropped = earlier.map(({ source }) => !choices.some((choice) => choice.source === source));
  return removeFromManifest(text, ['sources'], (_, index) => dropped[index] === true);
}
