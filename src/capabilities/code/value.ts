import type { Payload } from '../sighting.ts';
import type { Syntax } from './syntax.ts';

/** What can be told of a value without running the code. */
export interface Value {
  /** A string, with `${name}` for each part that is not known. */
  text?: string;
  /** Where that string is written. */
  at?: number;
  /** Where it comes from, by the module's own names: `subprocess.run`, whatever the code calls it. */
  origin?: string;
  /** The variable that holds it, which stands in for a text that is not known. */
  label?: string;
  items?: Value[];
  fields?: Map<string, Value>;
  /** It is any one of these, as the variable of a loop is. */
  choices?: Value[];
  /** The address that a client or a request was made with. */
  address?: Value;
  payload?: Payload;
  /** A function of this file. */
  definition?: Syntax;
}

export interface Invocation {
  /** The function's origin, or `?.name` for a method of something unknown. */
  name: string;
  receiver: Value;
  args: Value[];
  /** Python's keyword arguments, and the fields of any object that is passed. */
  named: Map<string, Value>;
  offset: number;
}

const LONGEST_TEXT = 4000;

export const textOf = ({ text, label = '_' }: Value) => text ?? `\${${label.toLowerCase()}}`;

export const isKnown = ({ text, items, fields, payload, address, origin, definition }: Value) =>
  (text ?? items ?? fields ?? payload ?? address ?? origin ?? definition) !== undefined;

export const payloadIn = (values: Value[]) => values.find(({ payload }) => payload)?.payload;

/** Texts are cut short, or a few lines that each double one would fill the memory. */
export function joined(parts: Value[], separator = ''): Value {
  const known = parts.find(({ text }) => text);
  const text = known && parts.slice(0, 200).map(textOf).join(separator).slice(0, LONGEST_TEXT);
  return { text, at: known?.at, payload: payloadIn(parts) };
}

/** The part of `a or b` that says the most. A default that is written down beats a setting that is not. */
export function eitherOf(choices: Value[]): Value {
  const best = choices.find(({ text }) => text && !/^\$\{\w*\}$/.test(text)) ?? choices.find(isKnown) ?? {};
  return { ...best, payload: payloadIn(choices) };
}

/** One name for a module, however it is imported. */
export const moduleNamed = (written: string): Value => ({
  origin: written
    .replace(/^(node|npm):/, '')
    .replace(/^fs(\/promises|-extra)$/, 'fs')
    .replaceAll('/', '.'),
});
