import { closest } from '../model/text.ts';

/** A sentence naming the rule that `id` was probably meant to be, or nothing. */
export function suggestRule(id: string, ids: string[]): string {
  const words = (text: string) => text.split(/[-_]/).sort().join();
  const meant = closest(id, ids) ?? ids.find((known) => words(known) === words(id));
  return meant ? `Did you mean "${meant}"?` : '';
}
