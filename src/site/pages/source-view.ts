import { posix } from 'node:path';
import { createHighlighter } from '../../markdown/html/highlight.ts';
import { sourceLineId, withLineAnchors } from '../../markdown/html/line-anchors.ts';
import { limits } from '../../model/limits.ts';
import type { SkillFile } from '../../model/skill.ts';
import { escapeHtml } from '../../model/text.ts';
import { Pending, recipe } from '../../publish/recipe.ts';
import { dataUrl } from '../media-types.ts';

/** A file that is not Markdown. An SVG is both an image and code. */
export interface SourceView {
  image?: string;
  code?: { html: string; lineCount: number };
}

export const embeddedImage = recipe(
  'embedded image',
  ({ type, bytes }: { type: string; bytes: Uint8Array }) => dataUrl(type, bytes),
);

const highlighted = recipe('source', codeOf, { cached: true });

/** Undefined for a file that is empty, is not text or is too large to show. */
export function codeView({ path, size, digest = '', text }: Omit<SkillFile, 'links'>) {
  if (!text || size > limits.shownTextBytes) return undefined;
  return highlighted({
    name: posix.basename(path),
    text: new Pending(
      () => digest,
      async () => text,
    ),
  });
}

function codeOf({ name, text }: { name: string; text: string }): SourceView['code'] {
  const code = text.replace(/\n$/, '');
  const interpreter = /^#!.{0,80}?\b(bash|sh|zsh|python|ruby|perl)/.exec(code)?.[1];
  const label = posix.extname(name).slice(1) || interpreter || name;
  const html = createHighlighter()(code, label) ?? escapeHtml(code);
  return { html: withLineAnchors(html, sourceLineId), lineCount: code.split('\n').length };
}
