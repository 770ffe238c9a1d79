import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { MarkdownDocument } from '../model/document.ts';
import type { Suggestion } from '../model/finding.ts';
import { oncePer } from '../model/lazy.ts';
import type { Library } from '../model/library.ts';
import type { Span } from '../model/position.ts';
import type { Link, MarkdownFile, Skill } from '../model/skill.ts';
import { closest } from '../model/text.ts';
import { nameFinder } from './name-finder.ts';
import { quoted } from './wording.ts';

/** Words that stand for an address of the reader's choosing. */
const ANY_ADDRESS = /^([a-z]+[-_])*(url|href)([-_][a-z]+)*$|^link$|(^|\/)path\/to\//i;
/** As in "filename.md", "phaseN.md" or "YYYY-MM-DD-notes.md". */
const ANY_FILE = /\/(file-?name|name|(your|my)[-_][^/]*)\.\w+$|(?<![A-Z])(N{1,3}|X{2,4}|YYYY)(?![A-Za-z])/;

/** Past this many files, a suggestion for each broken link would slow the check. */
const MOST_TO_SEARCH = 500;

export const isMarkdownLink = ({ kind }: Link) => kind === 'link' || kind === 'image';
export const isStandIn = ({ kind, value }: Link) =>
  ANY_ADDRESS.test(value.slice(0, 100)) || (kind === 'code' && ANY_FILE.test(value));

/** The links of a template are meant to work in the project that it is copied to. */
export function isTemplate({ path }: MarkdownFile): boolean {
  return /(^|\/)(assets|templates?)\/|(^|[/._-])templates?\.\w+$/i.test(path);
}

/** The file beside a missing one that was most likely meant: another extension, or a near spelling. */
export function nearestFile(location: string, skill: Skill): Suggestion | undefined {
  if (skill.files.length > MOST_TO_SEARCH) return undefined;
  const { dir, base, name } = posix.parse(location);
  const start = dir === '' ? 0 : dir.length + 1;
  const beside = skill.files
    .filter((file) => file.location.startsWith(dir && `${dir}/`) && !file.location.includes('/', start))
    .map((file) => file.location.slice(start));
  const text = beside.find((other) => posix.parse(other).name === name) ?? closest(base, beside);
  return text === undefined ? undefined : { text, location: location.slice(0, start) + text };
}

/** For a path into a sibling skill that does not exist, the name that was most likely meant. */
export function nearestSkill({ value }: Link, library: Library): Suggestion | undefined {
  const [, typed] = /^(?:\.\.\/)+([^/#]+)(?:\/SKILL\.md|\/)?(?:#|$)/.exec(value) ?? [];
  const meant = typed ? skillNamedLike(typed, library) : undefined;
  return meant?.text === typed ? undefined : meant;
}

const finderAmong = oncePer((skills: Skill[]) => nameFinder(skills, ({ name }) => name));

export function skillNamedLike(typed: string, { skills }: Library): Suggestion | undefined {
  const skill = finderAmong(skills)(typed);
  return skill ? { text: skill.name, location: skill.path } : undefined;
}

export const caseMessages = {
  differs: ({ written, real, fixed }: { written: string; real: string; fixed?: string }) => ({
    message: `${quoted(written)} differs in letter case from the real ${quoted(real)}.`,
    hint: fixed && `Write ${quoted(fixed)}, or rename the file.`,
  }),
};

/** Names the real file, and fixes the path where it is written. */
export function caseFault(link: Link, real: string, document: MarkdownDocument) {
  const [written = ''] = link.value.split(/[#?]/);
  const realParts = real.split('/');
  const parts = written.split('/');
  for (let index = parts.length - 1; index >= 0; index--) {
    const part = parts[index] ?? '';
    if (part === '' || part === '.') continue;
    const realPart = realParts.pop() ?? '';
    if (unescape(part).toLowerCase() !== realPart.toLowerCase()) break;
    if (unescape(part) !== realPart)
      parts[index] = part.includes('%') ? encodeURIComponent(realPart) : realPart;
  }
  const fixed = parts.join('/');
  const span = fixed === written ? undefined : spanOfPath(written, link, document);
  return {
    messageId: 'differs' as const,
    values: { written, real, fixed: span && fixed },
    concerns: [real],
    span: span ?? link,
    replacement: span && fixed,
  };
}

/** A label or title may repeat the path, and a reference link keeps it in a definition. */
function spanOfPath(path: string, link: Link, { text, blocks }: MarkdownDocument): Span | undefined {
  const opener = link.kind === 'code' ? /` ?$/ : /(\]\(|\]:|(href|src)=["']?)\s*<?$/i;
  const places =
    link.kind === 'code' ? [link] : [link, ...blocks.filter(({ type }) => type === 'definition')];
  for (const place of places) {
    const source = text.slice(place.start, place.end);
    for (let at = source.indexOf(path); at !== -1; at = source.indexOf(path, at + 1)) {
      const endsHere = /^[\s#?)>"'`]?$/.test(source.charAt(at + path.length));
      if (!endsHere || !opener.test(source.slice(Math.max(0, at - 20), at))) continue;
      return { start: place.start + at, end: place.start + at + path.length };
    }
  }
  return undefined;
}
