import type { Colors } from 'picocolors/types.js';
import { isCounted, type Capability, type Inspection } from '../model/capability.ts';
import { printable, truncate } from '../model/text.ts';
import { identityOf } from './compare.ts';
import { blindSpots, describeCapability, summarise, UNINSPECTED_REASONS } from './summary.ts';

const oneLine = (text: string) => printable(text).replaceAll('\n', '\\n').replaceAll('##[', '#\\u0023[');

/** One sentence for a list of skills, such as "Ships 2 programs; contacts 1 host." */
export function inspectionInBrief(inspection: Inspection): string {
  const lines = summarise(inspection).map(({ kind, text, capabilities }) => {
    const isNamed = capabilities.length <= 3 && kind !== 'ships-program' && kind !== 'runs-automatically';
    return isNamed
      ? `${text} (${capabilities.map(({ subject }) => truncate(subject, 60)).join(', ')})`
      : text;
  });
  const blind = blindSpots(inspection).length;
  if (blind > 0)
    lines.push(`Has ${blind === 1 ? 'a file that was' : `${blind} files that were`} not inspected`);
  const parts = lines.map((line, index) =>
    index === 0 ? line : line.charAt(0).toLowerCase() + line.slice(1),
  );
  return oneLine(`${parts.join('; ') || 'Only instructs: no capability was found'}.`);
}

/** Every capability with its quoted lines, then the mentions, then what was not inspected. */
export function inspectionInFull(title: string, inspection: Inspection, { bold, dim }: Colors): string {
  const places = new Map<string, Capability[]>();
  for (const capability of inspection.capabilities.filter(isCounted))
    places
      .set(identityOf(capability), places.get(identityOf(capability)) ?? [])
      .get(identityOf(capability))
      ?.push(capability);
  const evidence = ({ location, line, quote }: Capability) =>
    `      ${dim(`./${oneLine(location)}:${line}`)}  ${oneLine(quote)}`.trimEnd();
  const mentions = inspection.capabilities.filter((capability) => !isCounted(capability));

  const found = summarise(inspection).flatMap(({ text, capabilities }) => [
    `  ${bold(text)}`,
    ...capabilities.flatMap((first) => [
      `    - ${oneLine(first.subject)}`,
      ...(places.get(identityOf(first)) ?? []).map(evidence),
    ]),
  ]);
  const nothing =
    blindSpots(inspection).length > 0
      ? 'No capability was found in the files that were inspected.'
      : 'Only instructs: no capability was found.';
  return [
    bold(oneLine(title)),
    ...(found.length > 0 ? found : [`  ${nothing}`]),
    ...(mentions.length > 0 ? [`  ${bold('Only mentioned, and not counted')}`] : []),
    ...mentions.flatMap((mention) => [`    - ${oneLine(describeCapability(mention))}`, evidence(mention)]),
    ...(inspection.uninspected.length > 0 ? [`  ${bold('Not inspected')}`] : []),
    ...inspection.uninspected.map(
      ({ path, reason }) => `    - ${oneLine(path)}: ${UNINSPECTED_REASONS[reason]}`,
    ),
  ].join('\n');
}
