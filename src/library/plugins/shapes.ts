// A small schema language over JSON that keeps its positions. zod has none, and takes longer to load than a check.
import type { JsonNode } from '../../files/json-tree.ts';
import type { FieldFault, ShapeName } from '../../model/facts.ts';

export type Mismatch = FieldFault & { node: JsonNode };

export interface Shape {
  name: ShapeName;
  choices?: readonly string[];
  fits(node: JsonNode): boolean;
  /** The faults inside a value that fits. */
  inside?(node: JsonNode, key: string): Mismatch[];
}

export function mismatches(shape: Shape, node: JsonNode, key = ''): Mismatch[] {
  if (shape.fits(node)) return shape.inside?.(node, key) ?? [];
  return [{ node, key, problem: 'type', shape: shape.name, choices: shape.choices }];
}

const below = (key: string, inner: string) => (key ? `${key}.${inner}` : inner);

export const textThat = (name: ShapeName, test: (text: string) => boolean): Shape => ({
  name,
  fits: ({ value }) => typeof value === 'string' && test(value),
});

export const anything: Shape = { name: 'text', fits: () => true };
export const text = textThat('text', () => true);
export const filledText = textThat('name', (value) => value.trim() !== '');
export const url = textThat('url', (value) => URL.canParse(value));
export const boolean: Shape = { name: 'boolean', fits: ({ value }) => typeof value === 'boolean' };
export const number: Shape = { name: 'number', fits: ({ value }) => typeof value === 'number' };
export const positive: Shape = {
  name: 'positive',
  fits: ({ value }) => typeof value === 'number' && value > 0,
};

export const oneOf = (...choices: string[]): Shape => ({
  ...textThat('choice', (value) => choices.includes(value)),
  choices,
});

export const listOf = (item: Shape, name: ShapeName = 'list'): Shape => ({
  name,
  fits: ({ items }) => items !== undefined,
  inside: ({ items = [] }, key) => items.flatMap((node) => mismatches(item, node, `${key}[]`)),
});

/** The first of the shapes that fits judges what is inside. */
export const either = (name: ShapeName, ...shapes: Shape[]): Shape => ({
  name,
  fits: (node) => shapes.some((shape) => shape.fits(node)),
  inside: (node, key) => shapes.find((shape) => shape.fits(node))?.inside?.(node, key) ?? [],
});

/** `others` is the shape of any key that is not named, or a function that gives it. Without one, that key is a fault. */
export function object(
  required: Record<string, Shape>,
  optional: Record<string, Shape> = {},
  others: (key: string) => Shape | undefined = () => anything,
): Shape {
  const fields = new Map(Object.entries({ ...optional, ...required }));
  return {
    name: 'object',
    fits: ({ members }) => members !== undefined,
    inside: (node, key) => [
      ...Object.entries(required)
        .filter(([inner]) => !node.members?.has(inner))
        .map(([inner, { name, choices }]): Mismatch => {
          return { node, key: below(key, inner), problem: 'missing', shape: name, choices };
        }),
      ...[...(node.members ?? [])].flatMap(([inner, member]): Mismatch[] => {
        const shape = fields.get(inner) ?? others(inner);
        if (shape) return mismatches(shape, member, below(key, inner));
        const choices = [...fields.keys()];
        return [{ node: member, key: below(key, inner), problem: 'unknown', shape: 'object', choices }];
      }),
    ],
  };
}

export const NO_OTHERS = () => undefined;

export const mapOf = (member: Shape) => object({}, {}, () => member);

/** An object whose value under `tag` picks its shape. `untagged` picks one where that key is left out. */
export function tagged(
  tag: string,
  shapes: Record<string, Shape>,
  untagged?: (node: JsonNode) => Shape | undefined,
): Shape {
  const unknown = object({ [tag]: oneOf(...Object.keys(shapes)) });
  const byTag = new Map<unknown, Shape>(Object.entries(shapes));
  return {
    ...unknown,
    inside(node, key) {
      const named = node.members?.get(tag);
      return mismatches((named ? byTag.get(named.value) : untagged?.(node)) ?? unknown, node, key);
    },
  };
}
