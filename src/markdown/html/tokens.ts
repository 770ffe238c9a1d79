import { decodeHTMLAttribute } from 'entities/decode';

export interface HtmlToken {
  kind: 'text' | 'comment' | 'open' | 'close';
  raw: string;
  offset: number;
  /** In lower case; empty for text and comments. */
  name: string;
  attributes: Map<string, string>;
}

// No part of a tag may hold `<`, so a failed match stops at the next one and the scan stays linear.
const TOKEN = /<!--[^]*?(?:-->|$)|<(\/?)([a-z][\w:-]*)(?=[\s/>])((?:"[^"<]*"|'[^'<]*'|[^"'<>])*)>/gi;
const ATTRIBUTE = /([^\s=/"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;

/** Splits raw HTML. Nothing relies on this for safety: output tags are always written afresh. */
export function tokenizeHtml(html: string): HtmlToken[] {
  const tokens: HtmlToken[] = [];
  let end = 0;
  const add = (kind: HtmlToken['kind'], raw: string, name = '', attributes = new Map<string, string>()) => {
    if (raw) tokens.push({ kind, raw, offset: end, name, attributes });
    end += raw.length;
  };
  for (const match of html.matchAll(TOKEN)) {
    const [raw, slash, name, rest = ''] = match;
    add('text', html.slice(end, match.index));
    if (name === undefined) add('comment', raw);
    else add(slash ? 'close' : 'open', raw, name.toLowerCase(), attributesIn(rest));
  }
  add('text', html.slice(end));
  return tokens;
}

function attributesIn(text: string): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const [, name = '', double, single, bare] of text.matchAll(ATTRIBUTE)) {
    attributes.set(name.toLowerCase(), decodeHTMLAttribute(double ?? single ?? bare ?? ''));
  }
  return attributes;
}
