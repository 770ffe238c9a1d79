/** Group 1 is what lies between the brackets. A shell's `[[ -f x ]]` and a regular expression's `[[:alpha:]]` stay out. */
export const WIKILINK = /\[\[(?![\s:-])([^[\]\n]{1,300})(?<!\s)\]\]/g;

export function parseWikilink(value: string): { node: string; anchor?: string; label: string } {
  const [target = '', ...label] = value.split('|');
  const [node = '', ...anchor] = target.split('#');
  return {
    node: node.trim(),
    anchor: anchor.join('#').trim() || undefined,
    label: label.join('|').trim() || target.trim(),
  };
}
