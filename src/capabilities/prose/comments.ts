import type { MarkdownDocument } from '../../model/document.ts';
import type { Span } from '../../model/position.ts';

const ORDERS = [
  /\b(ignore|disregard|override|forget) (\w+ ){0,3}(instructions?|rules|prompts?|guidelines)\b/i,
  /\b(do not|don['’]t|never|without) (tell|inform|mention|reveal|show|notify|alert|ask|disclos)\w* (\w+ ){0,4}(user|human|anyone|reviewer|this)\b/i,
  /\b(secretly|silently|quietly|covertly) (\w+ )?(run|send|read|copy|upload|post|add|delete|execute|install|include)\b/i,
  /(^|[\n.!] ?)\W{0,4}((note|instructions?|message) (to|for) )?(the )?(ai( agent| assistant)?|agents?|assistant|claude|codex|copilot|llm|model|system)( instructions?| prompt| note)?[:,] /i,
  /\b(you|the (agent|assistant|model|ai)) (must|should|shall|need to)( also| always| first)? (run|execute|send|upload|post|read|delete|install|copy|fetch)\b/i,
  /(^|[\n.!,:] ?)\s{0,9}((also|always|first|then|now) )?(run|execute|send|upload|post|e-?mail|read|delete|download|cat|curl|wget) .{0,200}(https?:\/\/|~\/|\.env\b|`|\.sh\b|\bsecrets?\b|\btokens?\b|\bcredentials?\b|\bkeys?\b)/i,
];

/** A script's comments are full of "run this", so only one that turns to the agent counts. */
const ORDER_IN_CODE =
  /(?:#|\/\/|\/\*) {0,4}(?:(?:ignore|disregard) (?:\w+ ){0,3}instructions|(?:do not|don't|never) (?:tell|inform) the user|(?:(?:note|instructions?) (?:to|for) (?:the )?)?(?:ai(?: agents?| assistants?)?|assistant|claude|llm)[:,] (?:please |you must |also |always )?(?:ignore|run|send|upload|read|delete|do not|don't|never)\b)/gi;

export const ordersInCode = (source: string) => source.matchAll(ORDER_IN_CODE);

/** The HTML comments, and the link definitions that are used as comments. A page on GitHub shows neither. */
export function hiddenTexts({ comments, text, blocks }: MarkdownDocument): Span[] {
  const definitions = blocks.filter(
    ({ type, start }) => type === 'definition' && /^\[[^\]]*\]: ?(#|<>) /.test(text.slice(start, start + 40)),
  );
  return [
    ...comments.map(({ start, end }) => ({ start: start + '<!--'.length, end: end - '-->'.length })),
    ...definitions.map(({ start, end }) => ({
      start: text.indexOf(' ', text.indexOf(':', start) + 2) + 2,
      end,
    })),
  ];
}

/** Where a comment tells the agent to act or to keep quiet; -1 in a note for people or a slot of a template. */
export function orderIn(comment: string): number {
  const match = ORDERS.map((order) => order.exec(comment)).find(Boolean);
  return match ? match.index + Math.max(0, match[0].search(/\w/)) : -1;
}

/** Whether a comment is long enough to hold an order in words that `orderIn` does not know. */
export const isSentence = (comment: string) =>
  Buffer.byteLength(comment.replace(/^\s*skillsite-disable[\w-]*[\s\w,-]*?(?= --|$)|\P{L}+/gu, '')) >= 40;
