export interface Dependency {
  name: string;
  marketplace?: string;
  version?: string;
}

/** An item of `dependencies`, which is an object or `name@marketplace`. Claude Code ignores a range after that. */
export function dependencyIn(item: unknown): Dependency | undefined {
  const text = (value: unknown) => (typeof value === 'string' && value) || undefined;
  const stated = Object(item) as Record<string, unknown>;
  const [name, marketplace = text(stated.marketplace)] = (text(item) ?? text(stated.name) ?? '')
    .replace(/@\^.*/, '')
    .split('@');
  return name ? { name, marketplace, version: text(stated.version) } : undefined;
}
