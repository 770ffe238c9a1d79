import { once } from '../../model/lazy.ts';
import { phraseFinder, phrasesOf } from '../phrases.ts';
import { OTHER_SUBJECTS, SOFTWARE_SUBJECTS } from './subjects.ts';

export interface Subject {
  title: string;
  /** The phrases that name it. */
  names: string[];
  isSoftware: boolean;
}

export interface SubjectUse {
  subject: Subject;
  /** The phrase has other senses. */
  isAmbiguous: boolean;
  inName: boolean;
}

const find = once(() =>
  phraseFinder(
    [SOFTWARE_SUBJECTS, OTHER_SUBJECTS].flatMap((list) =>
      list
        .trim()
        .split('\n')
        .flatMap((line) => {
          const [title = '', names = '', members = ''] = line.split(/[:;]/);
          const subject = { title, names: phrasesOf(names), isSoftware: list === SOFTWARE_SUBJECTS };
          return phrasesOf(`${names}, ${members}`).map(
            (phrase) => [phrase, { subject, isAmbiguous: phrase.endsWith('*') }] as const,
          );
        }),
    ),
  ),
);

/** A phrase within a longer one is left out, so that a "performance review" is not about performance. */
export function subjectsIn(name: string, opening: string): SubjectUse[] {
  const usesIn = (text: string, inName: boolean) =>
    find()(text).flatMap(({ start, end, value }, _, all) =>
      all.some((other) => other.start <= start && other.end >= end && other.end - other.start > end - start)
        ? []
        : [{ ...value, inName }],
    );
  const opened = usesIn(opening, false).filter(({ isAmbiguous }) => !isAmbiguous);
  // An opening that lists many subjects is about none of them.
  return [...usesIn(name, true), ...(new Set(opened.map(({ subject }) => subject)).size > 3 ? [] : opened)];
}
