/** What a list of skills can be filtered by: the parameter in the address, and its label. */
export const FILTERS = {
  topic: 'Topic',
  group: 'Group',
  tag: 'Tag',
  owner: 'Owner',
  source: 'Source',
  layer: 'Layer',
  does: 'Does',
};

export type FilterName = keyof typeof FILTERS;
export const FILTER_NAMES = Object.keys(FILTERS) as FilterName[];

/** A skill's values for each filter. */
export type Facets = Record<FilterName, string[]>;

export const filterQuery = (name: FilterName, value: string) => `?${new URLSearchParams({ [name]: value })}`;

/** A group is a path, whose first folders only say where the library keeps things. */
export const groupName = (group: string) => group.slice(group.lastIndexOf('/') + 1);
