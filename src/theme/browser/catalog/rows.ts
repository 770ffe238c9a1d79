import { fetchOk, parameter } from '../page.ts';

export const FILTER_NAMES = ['topic', 'group', 'tag', 'owner', 'layer', 'does'];

export interface Row {
  element: Element;
  /** In lower case. */
  facets: Record<string, string[]>;
  updated: number;
  tokens: number;
}

/** The rows of the whole catalog where this page is one of several, and else its own. */
export async function loadRows(own: Element[], wholeHref: string | undefined): Promise<Row[]> {
  const page =
    wholeHref && new DOMParser().parseFromString(await (await fetchOk(wholeHref)).text(), 'text/html');
  return (page ? [...page.querySelectorAll('.skill-list .rows > li')] : own).map((element) => {
    const facets = JSON.parse(element.getAttribute('data-facets') ?? '{}') as Row['facets'];
    for (const [name, values] of Object.entries(facets))
      facets[name] = values.map((value) => value.toLowerCase());
    const updated = Number(element.getAttribute('data-updated'));
    return { element, facets, updated, tokens: Number(element.getAttribute('data-tokens')) };
  });
}

export const has = ({ facets }: Row, name: string, value: string) =>
  facets[name]?.includes(value.toLowerCase());

/** The rows that fit the filters in the address. */
export function fitting(rows: Row[], except?: string): Row[] {
  const chosen = FILTER_NAMES.filter((name) => name !== except && parameter(name)).map(
    (name) => [name, parameter(name)] as const,
  );
  return rows.filter((row) => chosen.every(([name, value]) => has(row, name, value)));
}

/** Rows come sorted by name, which settles ties. Those without a date go last. */
export const ORDERS = new Map<string, (left: Row, right: Row) => number>([
  ['date', (left, right) => right.updated - left.updated],
  ['size', (left, right) => right.tokens - left.tokens],
]);
