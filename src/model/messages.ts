import { formatCount } from './text.ts';

/** Plain data only, since findings are cached and compared. A number is a count: it may change while the fault stays. */
export type Values = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export interface Words {
  /** The fault. */
  message: string;
  /** The remedy. */
  hint: string;
}

/** A fault, or a fault and its own remedy. */
type Wording = string | { message: string; hint?: string };

/** The wording of each message id: fixed, or made from the message's values. */
export type MessageTable = Record<string, Wording | ((values: never) => Wording)>;

export interface Message {
  messageId: string;
  values?: Values;
}

/** Any one message of a table, with the values that it needs. */
export type MessageOf<Table> = {
  [Id in keyof Table & string]: Table[Id] extends (values: infer Needed) => Wording
    ? { messageId: Id; values: Needed }
    : { messageId: Id; values?: undefined };
}[keyof Table & string];

export function wordsFrom(table: MessageTable, { messageId, values = {} }: Message, remedy = ''): Words {
  const entry = table[messageId];
  if (entry === undefined) throw new Error(`There is no message "${messageId}".`);
  const wording = typeof entry === 'function' ? entry(values as never) : entry;
  if (typeof wording === 'string') return { message: wording, hint: remedy };
  return { message: wording.message, hint: wording.hint ?? remedy };
}

/** A count in a message, with the things that it counts. */
export function count(amount: number, thing?: string): string {
  const things = thing === undefined ? '' : ` ${thing}${amount === 1 ? '' : 's'}`;
  return formatCount(amount) + things;
}
