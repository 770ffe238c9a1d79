import type { Colors } from 'picocolors/types.js';
import { isCounted, type Capability, type Inspection } from '../model/capability.ts';
import { plural, printable, truncate } from '../model/text.ts';
import {
  blindSpots,
  byOrigin,
  describeCapability,
  mentionsIn,
  nothingFoundIn,
  shownAs,
  summarise,
  UNINSPECTED_REASONS,
} from './summary.ts';

const oneLine = (text: string) => printable(text).replaceAll('\n', '\\n').replaceAll('##[', '#\\u0023[');

/** One sentence for a list of skills, such as "Ships 2 programs; contacts 1 host." */
export function inspectionInBrief(inspection: Inspection): string {
  const sentences = byOrigin(inspection).flatMap((part) => {
    const lines = summarise(part).map(({ kind, text, capabilities }) => {
      const isNamed = capabilities.length <= 3 && kind !== 'ships-program' && kind !== 'runs-automatically';
      return isNamed
        ? `${text} (${[...new Set(capabilities.map(({ subject }) => truncate(subject, 60)))].join(', ')})`
        : text;
    });
    const [mentions, blind] = [mentionsIn(part).length, blindSpots(part).length];
    if (mentions > 0) lines.push(`Mentions ${plural(mentions, 'capability', 'capabilities')}`);
    if (blind > 0)
      lines.push(`Has ${blind === 1 ? 'a file that was' : `${blind} files that were`} not inspected`);
    const parts = lines.map((line, index) =>
      index === 0 && !part.title ? line : line.charAt(0).toLowerCase() + line.slice(1),
    );
    return parts.length > 0 ? `${part.title ? `${part.title}: ` : ''}${parts.join('; ')}.` : [];
  });
  return oneLine(sentences.join(' ') || nothingFoundIn(inspection, inspection));
}

/** Every capability with its quoted lines, then the mentions, then what was not inspected. */
export function inspectionInFull(title: string, inspection: Inspection, colors: Colors): string {
  const parts = byOrigin(inspection).flatMap((part) => {
    const lines = linesOf(part, colors);
    if (part.title) return [colors.bold(`${oneLine(part.title)}:`), ...lines.map((line) => `  ${line}`)];
    return summarise(part).length > 0 ? lines : [nothingFoundIn(part, inspection), ...lines];
  });
  return [colors.bold(oneLine(title)), ...parts].join('\n  ');
}

function linesOf(inspection: Inspection, { bold, dim }: Colors): string[] {
  const places = new Map<string, Capability[]>();
  for (const capability of inspection.capabilities.filter(isCounted)) {
    const key = describeCapability(capability);
    places
      .set(key, places.get(key) ?? [])
      .get(key)
      ?.push(capability);
  }
  const evidence = ({ location, line, quote }: Capability) =>
    `    ${dim(`./${oneLine(location)}:${line}`)}  ${oneLine(quote)}`.trimEnd();
  const group = (heading: string, lines: string[]) => (lines.length > 0 ? [bold(heading), ...lines] : []);
  return [
    ...summarise(inspection).flatMap(({ text, capabilities }) =>
      group(
        text,
        capabilities.flatMap((first) => [
          `  - ${oneLine(shownAs(first))}`,
          ...(places.get(describeCapability(first)) ?? []).map(evidence),
        ]),
      ),
    ),
    ...group(
      'Only mentioned',
      mentionsIn(inspection).flatMap((one) => [`  - ${oneLine(describeCapability(one))}`, evidence(one)]),
    ),
    ...group(
      'Not inspected',
      inspection.uninspected.map(
        ({ path, reason }) => `  - ${oneLine(path)}: ${UNINSPECTED_REASONS[reason]}`,
      ),
    ),
  ];
}
