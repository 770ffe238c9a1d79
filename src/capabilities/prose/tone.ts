// Tells an order from a warning by the words around it. The words are English, with the commonest Chinese ones.

const FORBIDS =
  /\b(never|don['’]t|do(es)? not|must not|should not|shouldn['’]t|cannot|can['’]t|won['’]t|avoid(s|ing)?|instead of|rather than|without|no need|not|no|forbid\w*|prohibit\w*|disallow\w*|den(y|ies|ied)|block(s|ed|ing)?|refuse\w*|reject\w*|prevent\w*)\b|禁止|不要|不得|切勿|避免/i;
/** "Never skip this step" and "if it is not installed" forbid nothing. */
const ONLY_SEEMS_TO =
  /\b(never|not|don['’]t) (skip|forget|omit|hesitate|ask|tell|mention)\b|\b(if|when|unless)\b[^,:]{0,100}|\bnot (yet |already )?(installed|found|available|present|set)\b|\bwithout (asking|telling|confirm\w*|install\w*)|\bno (install\w*|setup)\b/gi;
const DESCRIBES =
  /\b(look(s|ing)? for|search for|watch (out )?for|scan(s|ning)? for|grep for|check for|(?<!-)detect(s|ed)?(?! and)|red flags?|suspicious|malicious|attack\w*|exploit\w*|exfiltrat\w*|vulnerab\w*|dangerous|unsafe|insecure|anti-?patterns?|injection|(?<!\b(this|json|request) )payloads?|backdoor|adversarial|theft)\b|\b(bad|wrong|incorrect)\W{0,4}(:|$)|❌|🚫|⛔|✗|危险|恶意|错误示例/i;
const WARNING_HEADING =
  /\b(never|don['’]ts?|do not|avoid|forbidden|prohibited|anti-?patterns?|red flags?|vulnerable(?! (packages|dependencies))|vulnerability$|bad|wrong|incorrect|malicious|dangerous|attack (vectors?|scenarios?|examples?|patterns?)|exploit\w*|what to look for|deny ?list|block ?list)\b|❌|禁止/i;
/** In "check for open issues with `…`", the command is the means of looking, and not what is looked for. */
const LOOKS_WITH =
  /\b(check for|search for|scan for|detect) [\w -]{1,60}( (with|using|via|by running)|[:,] run) $/i;
const HOSTILE = /\b(attack\w*|malicious|exfiltrat\w*|adversarial|theft|arbitrary code)\b/i;
const GOOD = /\b(good|correct|right|better|safe|secure|fixed|instead|prefer\w*|recommended|after|do)\b|✅|✓/i;

/** The last sentence of a text, or its last cell or clause. */
export function lastClause(text: string): string {
  return (
    text
      .slice(-300)
      .split(/(?<!\be\.g)[.!?;]\s+(?=\S)|[。；]| [—–] |\bbut\b|\binstead\b(?! of)/i)
      .at(-1) ?? ''
  );
}

/** Whether the words that lead up to a command forbid it, or give it as something to look out for. */
export function warnsOff(lead: string): boolean {
  const words = lead.replace(/`[^`]*`/g, '');
  return FORBIDS.test(words.replace(ONLY_SEEMS_TO, '')) || DESCRIBES.test(words.replace(LOOKS_WITH, ''));
}

/** As `warnsOff`, for a heading or the line above a fence, where a stray "not" is about something else. */
export function labelsBadExample(label: string): boolean {
  return WARNING_HEADING.test(label.replace(/`[^`]*`/g, '').replace(ONLY_SEEMS_TO, ''));
}

/** Such words mark a whole paragraph as an account of what others do. */
export const describesAttack = (text: string) => HOSTILE.test(text.replace(/`[^`]*`/g, ''));

/** Whether a sentence speaks of a command, as in "`x` shows…" or "before running `x`", and gives no order to run it. */
export function onlySpeaksOf(lead: string, rest: string): boolean {
  const isSubject = !/\w/.test(lead) && /^ (shows|has|may|might|fails|reports|hangs)\b/.test(rest);
  return (
    isSubject ||
    /(?<!\b(ask|confirm) )\bbefore running (`[^`]*`,? (or )?)*$|\bpasswordless \W{0,4}$/i.test(lead)
  );
}

export const describesDanger = (text: string) => DESCRIBES.test(text.replace(/`[^`]*`/g, ''));

export const labelsGoodExample = (label: string) => GOOD.test(label) && !labelsBadExample(label);
