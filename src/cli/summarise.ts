/** The first ten names, and a count of the rest. */
export function summarise(names: string[]): string {
  return names.length > 10
    ? `${names.slice(0, 10).join(', ')} and ${names.length - 10} more`
    : names.join(', ');
}
