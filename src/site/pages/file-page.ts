import { posix } from 'node:path';
import { limits } from '../../model/limits.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { escapeHtml } from '../../model/text.ts';
import { textOf } from '../../publish/bundle.ts';
import { rawPath } from '../../publish/routes.ts';
import type { ContentCache } from '../../cache/content-cache.ts';
import { destinationsOf } from '../documents/destinations.ts';
import { createHighlighter } from '../../markdown/html/highlight.ts';
import { renderDocument } from '../documents/render-document.ts';
import { dataUrl, imageTypeOf } from '../media-types.ts';
import type { Site } from '../site.ts';
import type { FilePage, PageBody } from './page.ts';

export async function filePage(site: Site, skill: Skill, file: SkillFile): Promise<PageBody> {
  const about = { title: `${file.path} · ${skill.name}`, description: `A file of the ${skill.name} skill.` };
  return { kind: 'file', ...about, skill, file, ...(await viewOf(site, skill, file)) };
}

async function viewOf(
  { library, addresses, cache }: Site,
  skill: Skill,
  file: SkillFile,
): Promise<Pick<FilePage, 'body' | 'image' | 'code'>> {
  if (file.size === 0) return {};
  if (file.document) {
    return {
      body: renderDocument(file.document, await destinationsOf(file.links, library, addresses), cache),
    };
  }
  const type = imageTypeOf(file.path);
  const loose = rawPath(skill, file);
  if (type && loose) return { image: addresses.href(loose) };
  if (file.size > limits.shownTextBytes) return {};
  const bytes = await library.read(file.location);
  const text = textOf(bytes);
  return {
    image: type && dataUrl(type, bytes),
    code: text === undefined ? undefined : codeOf(text, file.path, cache),
  };
}

function codeOf(text: string, path: string, cache: ContentCache): FilePage['code'] {
  const code = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/\n$/, '');
  const interpreter = /^#!.{0,80}?\b(bash|sh|zsh|python|ruby|perl)/.exec(code)?.[1];
  const label = posix.extname(path).slice(1) || interpreter || posix.basename(path);
  const html = cache.remember(
    ['code', label, code],
    () => createHighlighter()(code, label) ?? escapeHtml(code),
  );
  return { html, lineCount: code.split('\n').length };
}
