/**
 * A subject as the vocabulary writes it. Each list is phrases joined by commas. A skill's text must have
 * a phrase as it is written here or in the plural, so other forms such as "testing" are listed too.
 */
export interface Subject {
  /** A title for readers. */
  name: string;
  /** Phrases that name the subject. Keep out those that often mean something else, such as "go". */
  is: string;
  /** Tools, products and narrower ideas. A skill about one of them is about the subject. */
  has?: string;
  /** Tasks and symptoms that suggest the subject in a request, but prove nothing in a skill's text. */
  cues?: string;
  /** Set on a technology that has rivals: a request for one language is seldom met by a skill for another. */
  family?: 'language' | 'cloud' | 'database' | 'framework' | 'product' | 'system';
  /** Narrower subjects. */
  parts?: Subject[];
}

/**
 * A job or a problem, too narrow to be a topic. Skills name it in the trade's terms, as "bundle size",
 * and people ask for it in plain ones, as "our JavaScript is huge".
 */
export interface Need extends Pick<Subject, 'is' | 'has' | 'cues'> {
  /** A cue in two parts: a request has a phrase from each list, in any order and with other words between. */
  pair?: [string, string];
}

export interface Concept extends Pick<Subject, 'name' | 'family'> {
  /** The broader concept. A subject that has none is broad enough to be a topic. */
  parent: Concept | undefined;
  is: string[];
  has: string[];
  cues: string[];
  pair?: [string[], string[]];
}
