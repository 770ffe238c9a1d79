const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

/** A line such as `skills[].name: string` for each type at each place in some JSON. An object's `kind` is part of its place. */
export function shapeOf(place, value) {
  if (value === undefined) return [];
  const type = typeOf(value);
  const owner = typeof value?.kind === 'string' ? `${place}<${value.kind}>` : place;
  const inner =
    type === 'array'
      ? value.flatMap((member) => shapeOf(`${place}[]`, member))
      : Object.entries(type === 'object' ? value : {}).flatMap(([key, item]) =>
          shapeOf(`${owner}.${key}`, item),
        );
  return [...new Set([`${place}: ${type}`, ...inner])];
}
