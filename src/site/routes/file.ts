import { limits } from '../../model/limits.ts';
import { isMarkdownFile, supportingFiles, type Skill, type SkillFile } from '../../model/skill.ts';
import { estimateTokens } from '../../model/tokens.ts';
import { fileAddress, rawPath, zipPath } from '../../publish/addresses.ts';
import { bytesAt } from '../../publish/file-content.ts';
import type { Planned } from '../../publish/recipe.ts';
import type { RouteKind } from '../../publish/route.ts';
import { imageTypeOf } from '../media-types.ts';
import { documentView, type DocumentView } from '../pages/document-view.ts';
import { originOf, type FileOrigin } from '../pages/file-origin.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import { sourceView, type SourceView } from '../pages/source-view.ts';
import type { Site } from '../site.ts';

export interface FilePage extends Page {
  kind: 'File';
  skill: SkillLink & { fileCount: number; zipHref: string };
  file: {
    path: string;
    size: number;
    executable: boolean;
    isMarkdown: boolean;
    tokens?: number;
    rawHref?: string;
  };
  /** Empty for a file that can only be downloaded. */
  view: SourceView & { document?: DocumentView };
  neighbours: { path: string; href: string }[];
  origin: FileOrigin;
}

/** A list of every file on every file's page would grow with the square of their number. */
const NEIGHBOURS = 12;

export const fileRoutes: RouteKind<Site> = {
  ofSkill: (site, skill) =>
    supportingFiles(skill).map((file) =>
      pageRoute<FilePage>(site, fileAddress(skill, file), () => filePage(site, skill, file)),
    ),
};

async function filePage(site: Site, skill: Skill, file: SkillFile): Promise<PagePlan<FilePage>> {
  const { addresses } = site;
  const { path, size, executable, document } = file;
  const { files } = skill;
  const raw = rawPath(skill, file);
  const rawHref = raw && addresses.href(raw);
  const tokens = document?.text ? estimateTokens(document.text) : undefined;
  const start = Math.max(0, Math.min(files.indexOf(file) - NEIGHBOURS / 2, files.length - NEIGHBOURS));
  return {
    kind: 'File',
    title: `${path} · ${skill.name}`,
    description: `A file of the ${skill.name} skill.`,
    section: '',
    skill: { ...skillLink(site, skill), fileCount: files.length, zipHref: addresses.href(zipPath(skill)) },
    file: { path, size, executable, isMarkdown: document !== undefined, tokens, rawHref },
    view: await viewOf(site, file, rawHref),
    neighbours: files
      .slice(start, start + NEIGHBOURS)
      .map((other) => ({ path: other.path, href: addresses.file(skill, other) })),
    origin: originOf(site, skill, [file]),
  };
}

async function viewOf(site: Site, file: SkillFile, rawHref?: string): Promise<Planned<FilePage['view']>> {
  if (file.size === 0) return {};
  if (isMarkdownFile(file)) return { document: await documentView(site, file) };
  if (rawHref && imageTypeOf(file.path)) return { image: rawHref };
  if (file.size > limits.shownTextBytes) return {};
  return sourceView({ path: file.path, bytes: bytesAt(site.library, file.location) });
}
