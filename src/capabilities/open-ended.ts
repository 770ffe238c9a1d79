// Where a subject does not tell what decides the risk, the text that says it is approved by its hash.
import type { MarkdownDocument } from '../model/document.ts';
import { digestOf } from '../model/hashes.ts';
import { remembered } from '../model/lazy.ts';
import type { Span } from '../model/position.ts';
import { UNKNOWN_HOST } from './hosts.ts';
import { lineBefore } from './prose/context.ts';
import { UNKNOWN_PROGRAM } from './shell/programs.ts';
import type { Sighting } from './sighting.ts';

const isUnnamed = ({ subject }: Sighting) => subject === UNKNOWN_HOST || subject === UNKNOWN_PROGRAM;
const lacksValue = ({ kind, detail }: Sighting) =>
  kind === 'runs-download'
    ? !detail || detail.includes('${')
    : !detail && (kind === 'hides-content' || kind === 'changes-system');

/** A program needs none of this, since it is approved whole. */
export function pinOpenEnded(sightings: Sighting[], text: string, document?: MarkdownDocument): void {
  const open = sightings.filter((one) => !one.digest && (isUnnamed(one) || lacksValue(one)));
  const digestOfFence = remembered(({ start, end }: Span) => digestOf(text.slice(start, end)));
  const fences = document?.fences ?? [];
  let next = 0;
  for (const sighting of open.sort((left, right) => left.offset - right.offset)) {
    const { kind, subject, offset } = sighting;
    while ((fences[next]?.end ?? Infinity) <= offset) next++;
    const fence = fences[next];
    const rest = /.*/.exec(text.slice(offset, offset + 2000))?.[0] ?? '';
    const line = (lineBefore(text, offset) + rest).trim();
    if (fence && fence.start <= offset)
      sighting.digest = lacksValue(sighting) ? digestOfFence(fence) : digestOf(line);
    else if (!document) sighting.digest = digestOf(line);
    else {
      // In "Add `this` to `~/.zshrc`:", the value is in another code span, or in the fence that follows.
      const parts = (line.match(/`[^`]+`/g) ?? []).filter((span) => span !== `\`${subject}\``);
      const isLeadIn = fence && /^\s*$/.test(text.slice(offset + rest.length, fence.start));
      if (isLeadIn && kind === 'changes-system') parts.push(digestOfFence(fence));
      if (parts.length > 0 || kind !== 'changes-system') sighting.digest = digestOf(parts.join(' ') || line);
    }
  }
}
