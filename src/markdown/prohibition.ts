// What counts as a prohibition. It decides only how something is shown, never whether it needs approval.

const CLAUSE_START = String.raw`(?:^\P{L}{0,8}|[.;:,(—–]\s{0,4}|\s-\s|\b(?:and|but|so|please)\s)`;
/** "Never fails", "never tested" and "never mind" describe, where "never push" forbids. */
const DESCRIBES = String.raw`(?:mind|\w{2,30}(?<![su])s|(?!embed)\w{2,30}(?<!e)ed)\b`;
const ENCOURAGES = String.raw`(?:hesitate|forget|worry|be afraid|need|have|know)\b`;
const PROHIBITION = new RegExp(
  [
    String.raw`(?:${CLAUSE_START}|\b(?:you|we|may)\s)never\b(?!\s${DESCRIBES})`,
    String.raw`${CLAUSE_START}(?:do not|don['’]t)\b(?!\s${ENCOURAGES})`,
    String.raw`\b(?:must|shall|should) ?(?:not|never|n['’]t)\b`,
    '禁止|严禁|切勿|不要|不得',
  ].join('|'),
  'iu',
);
const SHOUTED = /\b(NEVER|DO NOT)\b/;

/** Whether plain text is an order not to do something. "These flags do not exist" is none. */
export const isProhibition = (text: string) => PROHIBITION.test(text) || SHOUTED.test(text);

/** What a prohibition forbids: the rest of its clause. */
export function forbiddenPartOf(text: string): string {
  const { 0: words = '', index = 0 } = PROHIBITION.exec(text) ?? SHOUTED.exec(text) ?? {};
  return (
    text.slice(index + words.length).split(/;| [—–-] |\(| (?:unless|because|just because|so that) /)[0] ?? ''
  );
}

const FORBIDDING_LABEL =
  /^\P{L}{0,8}(?:(?:(?:you |we )?(?:must |should )?never|(?:what )?not to do|do not|don['’]ts?|(?:must|should) not|avoid|forbidden|prohibited|禁止|严禁)(?: do(?: this| these)?)?\P{L}{0,8}$|(?:\p{L}{1,20} )?(?:anti-?patterns?|red flags?)\b|(?:bad|wrong|incorrect|vulnerable|malicious)(?: (?:code|example|pattern)s?)?(?!\s?[\p{L}-]))|^\P{L}{0,8}[❌🚫⛔✗]/iu;

/** Whether a heading, a lead-in or a comment forbids all that stands under it, as "Never:" and "Bad example" do. */
export const forbidsWhatFollows = (label: string) => FORBIDDING_LABEL.test(label);
