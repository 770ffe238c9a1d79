import { estimateTokens } from '../../model/tokens.ts';

/** Hosts cut a long answer, Codex at 10,000 tokens, so the tools give one in parts. */
const ANSWER_TOKENS = 8000;
/** Kept free for what surrounds a part, such as the offset of the next. */
const FRAME_TOKENS = 50;

/** As much of `text` as fits in an answer beside `note`. It ends at a line's end where there is one, and never inside a character. */
export function firstPart(text: string, note = ''): string {
  const room = ANSWER_TOKENS - FRAME_TOKENS - estimateTokens(note);
  let part = text.slice(0, room * 4);
  for (let tokens; (tokens = estimateTokens(part)) > room;)
    part = part.slice(0, Math.floor((part.length * room) / tokens));
  if (part.length === text.length) return text;
  return part.slice(0, part.lastIndexOf('\n') + 1) || part.replace(/\p{Surrogate}$/u, '');
}

/** The items from `offset` on that fit in an answer, at most `limit`, and where the rest begins. */
export function pageOf<Item>(
  items: Item[],
  offset: number,
  limit = Infinity,
): { page: Item[]; nextOffset?: number } {
  const page: Item[] = [];
  let tokens = FRAME_TOKENS;
  for (const item of items.slice(offset, offset + limit)) {
    tokens += estimateTokens(`${JSON.stringify(item)},`);
    if (tokens > ANSWER_TOKENS && page.length > 0) break;
    page.push(item);
  }
  const nextOffset = offset + page.length;
  return { page, ...(nextOffset < items.length && { nextOffset }) };
}
