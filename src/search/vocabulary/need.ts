/**
 * A job or a problem. Skills name it in the trade's terms, as "flaky", and people ask for it in plain ones, as "works
 * on my machine". Each list is phrases joined by commas.
 */
export interface Need {
  /** Phrases that name it. A skill's text must have one as it is written here, or in the plural. */
  is: string;
  /** Tools and narrower ideas. A skill about one of them meets the need. */
  has?: string;
  /** Tasks and symptoms that suggest it in a request, but prove nothing in a skill's text. */
  cues?: string;
  /** A cue in two parts: a request has a phrase from each list, in any order and with other words between. */
  pair?: [string, string];
}
