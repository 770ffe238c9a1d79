import type { Skill } from '../model/skill.ts';
import type { Change } from './library-diff.ts';
import { POWER_KEYS } from './powers.ts';

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** A heading that was only renumbered is the same heading. One that is only a number keeps it. */
export const unnumbered = (heading: string) =>
  heading.replace(/^((step|phase|part|stage) )?\d+(\.\d+)*[a-z]?[.):]?( [-—–])? +(?=\S)/i, '');

/** Changes to the description, the other frontmatter and the sections. Quoting and wrapping are none. */
export function textChanges(before: Skill, after: Skill): Change[] {
  const [earlier, later] = [oneLine(before.description), oneLine(after.description)];
  const headings = new Map(
    [...before.sections, ...after.sections].map(({ heading }) => [unnumbered(heading.text), heading.text]),
  );
  return [
    ...(earlier === later ? [] : [{ kind: 'description-changed' as const, before: earlier, after: later }]),
    ...differences(fieldsOf(before), fieldsOf(after)).map((change): Change => ({
      kind: 'field-changed',
      ...change,
    })),
    ...differences(sectionsOf(before), sectionsOf(after)).map(
      ({ subject, before: from, after: to }): Change => ({
        kind: from === undefined ? 'section-added' : to === undefined ? 'section-removed' : 'section-changed',
        subject: headings.get(subject),
      }),
    ),
  ];
}

export function differences(before: Map<string, string>, after: Map<string, string>) {
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((subject) => ({ subject, before: before.get(subject), after: after.get(subject) }))
    .filter((entry) => entry.before !== entry.after);
}

function fieldsOf({ entry }: Skill): Map<string, string> {
  const fields = [...entry.document.frontmatter.fields]
    .filter(([key]) => key !== 'name' && key !== 'description' && !POWER_KEYS.includes(key))
    .flatMap(([key, field]) =>
      field.fields
        ? [...field.fields].map(([inner, value]) => [`${key}.${inner}`, value] as const)
        : [[key, field] as const],
    );
  return new Map(
    fields.map(([key, { typed }]) => [
      key,
      typeof typed === 'string' ? oneLine(typed) : JSON.stringify(typed),
    ]),
  );
}

function sectionsOf({ sections, entry }: Skill): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { heading, end } of sections)
    texts.set(
      unnumbered(heading.text),
      (texts.get(unnumbered(heading.text)) ?? '') +
        oneLine(entry.document.text.slice(heading.end, end).replace(/(?<=^#{1,6} ).*/gm, unnumbered)),
    );
  return texts;
}
