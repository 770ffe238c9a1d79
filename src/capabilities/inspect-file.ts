import type { Capability, Inspection, UninspectedFile } from '../model/capability.ts';
import { digestOf } from '../model/hashes.ts';
import type { Library } from '../model/library.ts';
import { limits } from '../model/limits.ts';
import { isMediaName } from '../model/media.ts';
import type { SkillFile } from '../model/skill.ts';
import { quoteSightings, type Quoted } from './quotes.ts';
import { scanFile } from './scan-file.ts';
import { languageOf, type Language } from './scripts.ts';

/** `path` is from the folder of the skill or plugin that is being inspected. */
export type InspectedFile = Omit<SkillFile, 'links'>;

/** `isLoaded` marks a SKILL.md or the like, whose frontmatter and inline commands an agent acts on. */
export function inspectFile(
  file: InspectedFile,
  isLoaded: boolean,
  remember: Library['remember'],
): Inspection {
  const { location, path, document } = file;
  const text = document?.text ?? file.text;
  const language = languageOf(file);
  const digest = () => (text ? digestOf(text) : file.digest && `sha256:${file.digest}`);
  const role = document ? (isLoaded ? 'loaded' : 'markdown') : (language ?? 'data');
  const { found, isComplete } =
    text && file.digest
      ? remember(['capabilities', role, file.digest], () => scan(text, file, role))
      : { found: [], isComplete: true };

  const capabilities: Capability[] = found.map((quoted) => ({ ...quoted, location }));
  if (language) {
    const start = { kind: 'ships-program', subject: path, context: 'code' } as const;
    const offset = Math.max(0, text?.search(/\S/) ?? 0);
    const [first] = quoteSightings(text?.slice(0, offset + 20_000) ?? '', [{ ...start, offset }]);
    capabilities.push({ line: 1, quote: '', ...first, ...start, location, digest: digest() });
  }
  const reason = isComplete ? reasonNotRead(file, language) : 'too-complex';
  return { capabilities, uninspected: reason ? [{ location, path, reason, digest: digest() }] : [] };
}

function scan(
  text: string,
  { document }: InspectedFile,
  role: Language | 'loaded' | 'markdown' | 'data',
): { found: Quoted[]; isComplete: boolean } {
  const { sightings, isComplete } = scanFile(text, role, document);
  return { found: quoteSightings(text, sightings), isComplete };
}

function reasonNotRead(
  { path, size, digest, document, text }: InspectedFile,
  language?: Language,
): UninspectedFile['reason'] | undefined {
  if (document && size > limits.markdownBytes) return 'too-large';
  if (document?.problem) return document.problem.kind === 'not-utf8' ? 'binary' : 'too-complex';
  if (document) return digest ? undefined : 'unreadable';
  if (text !== undefined) return language === 'other' ? 'language' : undefined;
  if (isMediaName(path)) return 'media';
  if (!digest) return 'unreadable';
  return size > limits.textBytes ? 'too-large' : 'binary';
}
