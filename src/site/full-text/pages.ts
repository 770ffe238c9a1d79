import type { MarkdownDocument } from '../../model/document.ts';
import { limits } from '../../model/limits.ts';
import type { Skill, SkillFile } from '../../model/skill.ts';
import { textOf } from '../../library/published/bundle.ts';
import { encodePath, fileAddress, guideAddress } from '../../publish/addresses.ts';
import { bytesAt, documentText } from '../../publish/file-content.ts';
import type { PublishedLibrary } from '../../library/published/published-library.ts';
import { recipe, type Planned } from '../../publish/recipe.ts';
import type { RenderedDocument } from '../documents/render-document.ts';
import { guideBody } from '../guides/guide-body.ts';
import type { Guide } from '../guides/guide.ts';
import type { Site } from '../site.ts';

export type Outline = Pick<MarkdownDocument, 'bodyStart' | 'headings'>;

/** What one page gives the index. It is the source, so that indexing can run beside rendering. */
export interface FullTextPage {
  /** From the site's top, so the index is the same under any base. */
  url: string;
  title: string;
  description: string;
  text: string;
  /** How to read `text`. Markdown has an outline. Only MDX guides are HTML. */
  form: Outline | 'lines' | 'html';
  /** The slug of the skill that it belongs to, for filters. */
  skill?: string;
}

export const isIndexed = (file: SkillFile) =>
  file.document !== undefined || file.size <= limits.shownTextBytes;

const fileText = recipe('file text', (bytes: Uint8Array) => textOf(bytes) ?? '');

const htmlText = recipe('guide text', ({ html }: RenderedDocument) => html);
const outlineOf = ({ bodyStart, headings }: MarkdownDocument): Outline => ({ bodyStart, headings });

export function fullTextPages(skill: Skill, library: PublishedLibrary): Planned<FullTextPage>[] {
  return skill.files.filter(isIndexed).map((file) => {
    const { document, path, location } = file;
    const isEntry = path === skill.entry.path;
    return {
      url: `/${encodePath(fileAddress(skill, file))}`,
      title: isEntry ? skill.name : `${skill.name} › ${path}`,
      description: isEntry ? skill.description : '',
      text: document ? documentText(document) : fileText(bytesAt(library, location)),
      form: document ? outlineOf(document) : 'lines',
      skill: skill.slug,
    };
  });
}

export async function fullTextOfGuide(site: Site, guide: Guide): Promise<Planned<FullTextPage>> {
  const { slug, title, description = '', compiled, failure } = guide;
  // The source of an MDX guide holds imports and comments, and lacks what its components write.
  const document = compiled || failure ? undefined : guide.document;
  return {
    url: `/${encodePath(guideAddress(slug))}`,
    title: `Guides › ${title}`,
    description: `${title}. ${description}`,
    text: document ? documentText(document) : failure ? '' : htmlText(await guideBody(site, guide)),
    form: document ? outlineOf(document) : 'html',
  };
}
