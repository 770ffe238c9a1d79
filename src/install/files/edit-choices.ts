import { editManifest, removeFromManifest } from '../../sources/store/edit-manifest.ts';
import { LIKENESSES, parseChoices, sourceName, storedChoice, type Choice } from './choices.ts';

const EMPTY = '{\n  "version": 1,\n  "sources": []\n}\n';

/** The install file with these choices. Only the keys that differ are edited, so comments and layout stay. */
export function withChoices(file: Buffer | undefined, choices: Choice[]): string {
  const earlier = file ? parseChoices(file) : [];
  let text = file?.toString() ?? EMPTY;
  const successors = new Map<number, Choice>();
  const indexOf = (choice: Choice) => [...successors].find(([, each]) => each === choice)?.[0] ?? -1;
  for (const isLike of LIKENESSES) {
    for (const choice of choices.filter((each) => indexOf(each) === -1)) {
      const index = earlier.findIndex(
        (each, at) => !successors.has(at) && sourceName(each) === sourceName(choice) && isLike(each, choice),
      );
      if (index !== -1) successors.set(index, choice);
    }
  }
  for (const choice of choices) {
    const index = indexOf(choice);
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
  return removeFromManifest(
    text,
    ['sources'],
    (_, index) => index < earlier.length && !successors.has(index),
  );
}
