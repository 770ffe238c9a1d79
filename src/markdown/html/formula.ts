import { attribute } from './link-tags.ts';
import type { WithinBudget } from './time-budget.ts';

/** The security policy forbids styles, and an id or a link of the author's could pass for the page's own. */
const UNWANTED_ATTRIBUTE = / (style|id|href|mathcolor|mathbackground)="[^"]*"/g;
const PLAIN_TAG = /<\/?(m[a-z]+|none|span)( (?!on)[a-z-]+="[^"<>]*")*>/g;

/** TeX as MathML, which browsers draw with no script or font of ours. Its tooltip is the source. */
export async function typeset(
  tex: string,
  isDisplay: boolean | undefined,
  withinBudget: WithinBudget,
): Promise<string | undefined> {
  const { default: temml } = await import('temml');
  const options = { displayMode: isDisplay, throwOnError: true, maxSize: [10, 100] as [number, number] };
  const mathml = withinBudget(() => temml.renderToString(tex, options));
  // Some commands, such as `\ref`, write other HTML.
  if (!mathml || mathml.replace(PLAIN_TAG, '').includes('<')) return undefined;
  const frame = isDisplay ? 'class="maths display" tabindex="0"' : 'class="maths"';
  return `<span ${frame}${attribute('title', tex)}>${mathml.replace(PLAIN_TAG, withRules).replace(UNWANTED_ATTRIBUTE, '')}</span>`;
}

/** Temml draws a box, and the lines of an array, with styles. Here they become classes. */
function withRules(tag: string): string {
  const style = / style="([^"]*)"/.exec(tag)?.[1] ?? '';
  const rules = Array.from(
    style.matchAll(/border(-top|-right|-bottom|-left)?:/g),
    ([, side = '']) => `ruled${side}`,
  );
  if (rules.length === 0) return tag;
  const classes = [/ class="([^"]*)"/.exec(tag)?.[1] ?? [], rules].flat().join(' ');
  return tag.replace(/ class="[^"]*"/, '').replace(/>$/, ` class="${classes}">`);
}
