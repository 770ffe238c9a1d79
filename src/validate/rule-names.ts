import { closest } from '../model/text.ts';

/** The rule that `id` was probably meant to be. */
export function ruleNamedLike(id: string, ids: string[]): string | undefined {
  const words = (text: string) => text.split(/[-_]/).sort().join();
  return closest(id, ids) ?? ids.find((known) => words(known) === words(id));
}
