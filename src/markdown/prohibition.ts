const CLAUSE_START = String.raw`(?:^\P{L}{0,8}|[.;:,(—–]\s{0,4}|\s-\s|\b(?:and|but|so|you|we|must|should|shall|may)\s)`;
/** "Never fails", "never tested" and "never mind" describe, where "never push" forbids. */
const DESCRIBES = String.raw`(?:mind|\w{2,30}(?<![su])s|(?!embed)\w{2,30}(?<!e)ed)\b`;
const ENCOURAGES = String.raw`(?:hesitate|forget|worry|be afraid)\b`;
const PROHIBITION = new RegExp(
  String.raw`${CLAUSE_START}never\b(?!\s${DESCRIBES})|^\P{L}{0,8}(?:do not|don['’]t)\b(?!\s${ENCOURAGES})`,
  'iu',
);

/** Whether plain text forbids something, and does not merely hold the word "never". */
export const isProhibition = (text: string) => PROHIBITION.test(text);
