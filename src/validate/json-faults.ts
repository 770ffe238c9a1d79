import type { Position } from '../model/position.ts';

/** Each line of an error of the JSON reader, apart from the place that it starts with. */
export function jsonFaults(message: string): { fault: string; position: Position }[] {
  return message.split('\n').map((text) => {
    const [place = '', line = 1, column = 1] = /^\S+?:(\d+):(\d+) /.exec(text) ?? [];
    const fault = text.slice(place.length).replace(/^is /, 'This is ');
    return { fault, position: { line: Number(line), column: Number(column) } };
  });
}
