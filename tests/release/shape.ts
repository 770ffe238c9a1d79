function typeOf(value) {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return [Map, Set, Uint8Array].find((type) => value instanceof type)?.name ?? typeof value;
}

/** With a class's getters and methods, which a caller reads as it reads any field. */
function keysOf(object) {
  if (!object || object === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((key) => key !== 'constructor');
  return [...own, ...keysOf(Object.getPrototypeOf(object))];
}

/**
 * A line such as `skills[].name: string` for each type that occurs at each place in `value`. An object's
 * `kind` is part of its place. `names` gives objects a place of their own, which also ends cycles.
 */
export function shapeOf(label, value, names = new Map()) {
  const lines = new Set();
  const seen = new Set();
  const ancestors = new Set();
  function visit(place, item) {
    if (item === undefined) return;
    const type = typeOf(item);
    const name = names.get(item);
    lines.add(`${place}: ${name ?? type}`);
    if (seen.has(item) || ancestors.has(item)) return;
    if (name) seen.add(item);

    // What a named object holds has the same places, by whichever way it is first reached.
    const outer = name ? [...ancestors] : [];
    if (name) ancestors.clear();
    ancestors.add(item);
    if (['array', 'Set', 'Map'].includes(type)) {
      for (const member of item.values()) visit(`${place}[]`, member);
    } else if (type === 'object') {
      const owner = name ?? (typeof item.kind === 'string' ? `${place}<${item.kind}>` : place);
      for (const key of keysOf(item)) visit(`${owner}.${key}`, item[key]);
    }
    ancestors.delete(item);
    for (const ancestor of outer) ancestors.add(ancestor);
  }
  visit(label, value);
  return [...lines];
}
