/** Group 1 is what lies between the brackets. The spaces of a shell's `[[ -f x ]]` keep it out. */
export const WIKILINK = /\[\[(?![\s-])([^[\]\n]{1,300})(?<!\s)\]\]/g;

export function parseWikilink(value: string): { node: string; anchor?: string; label: string } {
  const [target = '', ...label] = value.split('|');
  const [node = '', ...anchor] = target.split('#');
  return {
    node: node.trim(),
    anchor: anchor.join('#').trim() || undefined,
    label: label.join('|').trim() || target.trim(),
  };
}
