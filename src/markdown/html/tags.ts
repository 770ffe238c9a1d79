const words = (text: string) => new Set(text.split(' '));

export const VOID_TAGS = words('br hr img wbr');
const INLINE_TAGS = words(
  'a abbr b cite code del em i ins kbd mark picture q s samp small span strong sub sup u var',
);
const BLOCK_TAGS = words(
  'blockquote caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 li ol p pre summary table tbody td tfoot th thead tr ul',
);

/** Whether a tag is rendered. Any other is a placeholder or a pseudo tag, and is shown as text. */
export function isRenderedTag(name: string): boolean {
  const tag = name.toLowerCase();
  return VOID_TAGS.has(tag) || INLINE_TAGS.has(tag) || BLOCK_TAGS.has(tag);
}
