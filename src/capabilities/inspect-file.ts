import { readDocument } from '../markdown/read-document.ts';
import { isCounted, type Capability, type Inspection, type UninspectedFile } from '../model/capability.ts';
import { digestOf } from '../model/hashes.ts';
import type { Library } from '../model/library.ts';
import { limits } from '../model/limits.ts';
import { isMediaName } from '../model/media.ts';
import { languageOf, type Language } from '../model/scripts.ts';
import type { SkillFile } from '../model/skill.ts';
import { dataFormatOf } from './data/scan-data.ts';
import { quoteSightings } from './quotes.ts';
import { scanFile, type FileScan, type Role } from './scan-file.ts';

/** `path` is what reports call it. */
export type InspectedFile = Omit<SkillFile, 'links'>;

const ASIDE =
  /(^|\/)((tests?|__tests__|fixtures?|testdata|evals?)\/|test_[^/]*$|(licen[cs]e|notice|changelog|glossary)(\.(md|txt))?$)|[._](test|spec)\.\w+$|\.bats$/i;
const PROSE = /\.(md[cx]?|markdown|txt|rst)$/i;

/**
 * `loaded` is a SKILL.md or the like. What is `aside` is written for people, so its commands are shown as mentions. What
 * a `manifest` declares is approved as that.
 */
export type Use = 'loaded' | 'aside' | 'manifest' | 'other';

/** Tests, their fixtures, licences and change logs are aside. A program among them still counts as one. */
export const useOfPath = (path: string): Use => (ASIDE.test(path) ? 'aside' : 'other');

/** `runAs` makes a program of a file whose name and content do not show it to be one. */
export function inspectFile(
  file: InspectedFile,
  use: Use,
  remember: Library['remember'],
  runAs?: Language,
): Inspection & Pick<FileScan, 'runs'> {
  const { location, path, document } = file;
  const text = document?.text ?? file.text;
  const language = languageOf(file) ?? runAs;
  const digest = () => (text ? digestOf(text) : file.digest && `sha256:${file.digest}`);
  const format = document ? undefined : dataFormatOf(path);
  const isMarkdown = document !== undefined || (!language && !format && PROSE.test(path));
  const mayBeLoaded = use === 'loaded' || /(^|\/)(skill\.md$|commands\/)/i.test(location);
  const role = isMarkdown ? (mayBeLoaded ? 'loaded' : 'markdown') : (language ?? format ?? 'data');
  const { found, isComplete, runs } = scanOnce(file, role, remember);

  const capabilities = found.flatMap((quoted): Capability | [] => {
    if (use === 'manifest' && !isCounted(quoted)) return [];
    const isMention =
      (use === 'aside' && quoted.kind !== 'holds-secret' && quoted.kind !== 'hides-content') ||
      (role === 'loaded' && use !== 'loaded' && /^(pre-approves|runs-automatically)$/.test(quoted.kind));
    return { ...quoted, location, ...(isMention && { context: 'mention' }) };
  });
  if (language) {
    const program = { kind: 'ships-program', subject: path, context: 'code' } as const;
    const offset = Math.max(0, text?.search(/\S/) ?? 0);
    const [first] = quoteSightings(text?.slice(0, offset + 12_000) ?? '', [{ ...program, offset }]);
    capabilities.push({ line: 1, quote: '', ...program, ...first, location, digest: digest() });
  }
  const reason = reasonNotRead(file, language) ?? (isComplete ? undefined : 'too-complex');
  return { capabilities, uninspected: reason ? [{ location, path, reason, digest: digest() }] : [], runs };
}

function scanOnce(
  { digest, document, text }: InspectedFile,
  role: Role,
  remember: Library['remember'],
): FileScan {
  if (!digest || !(document?.text ?? text)) return { found: [], isComplete: true };
  function scan(): FileScan {
    if (role !== 'loaded' && role !== 'markdown') return scanFile(text ?? '', role);
    const parsed = document ?? readDocument(Buffer.from(text ?? ''));
    const scanned = scanFile(parsed.text, role, parsed);
    return { ...scanned, isComplete: scanned.isComplete && !parsed.problem };
  }
  return remember(['capabilities', role, digest], scan);
}

function reasonNotRead(
  { path, size, digest, document, text }: InspectedFile,
  language?: Language,
): UninspectedFile['reason'] | undefined {
  if (document && size > limits.markdownBytes) return 'too-large';
  if (document?.problem?.kind === 'not-utf8') return 'binary';
  if (document) return digest ? undefined : 'unreadable';
  if (text !== undefined) return language === 'other' ? 'language' : undefined;
  if (isMediaName(path)) return 'media';
  if (!digest) return 'unreadable';
  return size > limits.textBytes ? 'too-large' : 'binary';
}
