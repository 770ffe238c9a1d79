import { posix } from 'node:path';
import { createHighlighter } from '../../markdown/html/highlight.ts';
import { sourceLineId, withLineAnchors } from '../../markdown/html/line-anchors.ts';
import { escapeHtml } from '../../model/text.ts';
import { textOf } from '../../library/published/bundle.ts';
import { recipe } from '../../publish/recipe.ts';
import { dataUrl, imageTypeOf } from '../media-types.ts';

/** A file that is not Markdown. An SVG is both an image and code. */
export interface SourceView {
  image?: string;
  code?: { html: string; lineCount: number };
}

export const sourceView = recipe(
  'source',
  ({ path, bytes }: { path: string; bytes: Uint8Array }): SourceView => {
    const type = imageTypeOf(path);
    const text = textOf(bytes);
    return { image: type && dataUrl(type, bytes), code: text === undefined ? undefined : codeOf(text, path) };
  },
  { cached: true, sizeOf: ({ bytes }) => bytes.length },
);

function codeOf(text: string, path: string): SourceView['code'] {
  const code = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/\n$/, '');
  const interpreter = /^#!.{0,80}?\b(bash|sh|zsh|python|ruby|perl)/.exec(code)?.[1];
  const label = posix.extname(path).slice(1) || interpreter || posix.basename(path);
  const html = createHighlighter()(code, label) ?? escapeHtml(code);
  return { html: withLineAnchors(html, sourceLineId), lineCount: code.split('\n').length };
}
