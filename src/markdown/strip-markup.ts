// Markdown as plain text, without the cost of parsing it.

/** Part of one paragraph, on one line, to quote. Only links lose their brackets. */
export function quotableText(markdown: string): string {
  return markdown
    .replace(/!?\[([^[\]]*)\](\([^()]*\)|\[[^[\]]*\])/g, '$1')
    .replace(/\*\*|`|\[\[|\]\]|(?<=\n)\s*>|(?<![\w*/.])\*(?=\w)|(?<=\w)\*(?![\w*/.])/g, '')
    .replace(/\s+/g, ' ');
}

/**
 * Whole blocks, to index: fence lines, link addresses, rules, bullets, table bars and emphasis go. It keeps every
 * word in brackets, since the blocks may be code.
 */
export function searchableText(markdown: string): string {
  return markdown
    .replace(/^[ \t>]{0,40}(```.*|~~~.*|[-|: ]{3,400}$|[-*+] (\[.\] )?)|\]\([^()\n]{0,400}\)|\|/gm, ' ')
    .replace(/\*\*|[`[\]]/g, '');
}
