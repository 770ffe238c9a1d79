import { isCounted, type Capability } from '../model/capability.ts';
import { distinct } from './compare.ts';
import { maskSecrets, type Secret } from '../model/secrets.ts';
import type { Sighting } from './sighting.ts';

export type Quoted = Omit<Capability, 'location'>;

const LONGEST_QUOTE = 240;
const LEAD = 80;

/** Keeps the first sighting of each capability, or the first that is no mention, and quotes its line. */
export function quoteSightings(text: string, sightings: Sighting[], secrets?: Secret[]): Quoted[] {
  if (sightings.length === 0) return [];
  // A command that runs by itself is told as that.
  const automatic = new Set(
    sightings.flatMap((one) => (one.kind === 'runs-automatically' && isCounted(one) ? one.offset : [])),
  );
  const told = sightings.filter(({ kind, offset }) => kind !== 'runs-command' || !automatic.has(offset));
  const first = distinct(told.sort((left, right) => left.offset - right.offset));

  const masked = maskSecrets(text, secrets);
  let [line, lineStart, lineEnd] = [1, 0, endOfLine(text, 0)];
  return first
    .sort((left, right) => left.offset - right.offset)
    .map(({ kind, subject, detail, digest, context, offset }) => {
      for (; lineEnd < offset && lineEnd < text.length; line++) {
        lineStart = lineEnd + 1;
        lineEnd = endOfLine(text, lineStart);
      }
      const quote = excerpt(
        masked,
        lineStart,
        kind === 'runs-download' ? endOfCommand(text, lineEnd) : lineEnd,
        offset,
      );
      const shown = (written: string) => visible(maskSecrets(written));
      const particulars = {
        ...(detail && detail !== subject && { detail: shown(detail) }),
        ...(digest && { digest }),
      };
      return { kind, subject: shown(subject), ...particulars, context, line, quote };
    });
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end === -1 ? text.length : end;
}

/** A download and the shell that it feeds may lie on continued lines, and the quote must show both. */
function endOfCommand(text: string, lineEnd: number): number {
  let end = lineEnd;
  while (
    end - lineEnd < LONGEST_QUOTE &&
    end < text.length &&
    /(\\| `| \|)$/.test(text.slice(Math.max(0, end - 2), end))
  ) {
    const next = text.slice(end + 1, end + LONGEST_QUOTE).indexOf('\n');
    end = next === -1 ? Math.min(text.length, end + LONGEST_QUOTE) : end + 1 + next;
  }
  return end;
}

/** The line, or the part of a long one that holds the offset. */
function excerpt(text: string, lineStart: number, lineEnd: number, offset: number): string {
  const from = Math.max(lineStart, Math.min(offset - LEAD, lineEnd - LONGEST_QUOTE));
  const to = Math.min(lineEnd, from + LONGEST_QUOTE);
  const part = visible(
    text
      .slice(from, to)
      .replace(/[\\`]?\n */g, ' ')
      .replaceAll('\t', ' '),
  ).trim();
  return `${from > lineStart ? '…' : ''}${part}${to < lineEnd ? '…' : ''}`;
}

/** Spells out what a reader could not see, and half of a character that a cut left behind. */
function visible(text: string): string {
  return text.replace(
    /(?![\n\u200d])[\p{Cc}\p{Cf}\p{Cs}\u{e0100}-\u{e01ef}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}
