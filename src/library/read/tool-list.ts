/** Splits on spaces and commas, but not inside parentheses: `Bash(git add *)` is one tool. */
export function parseToolList(value: unknown): string[] {
  if (Array.isArray(value)) return [...new Set(value.flatMap(parseToolList))];
  if (typeof value !== 'string') return [];
  const tools = [''];
  let depth = 0;
  for (const character of value) {
    if (character === '(') depth++;
    else if (character === ')') depth = Math.max(0, depth - 1);
    if (depth === 0 && /[\s,]/.test(character)) tools.push('');
    else tools[tools.length - 1] += character;
  }
  return [...new Set(tools.filter(Boolean))];
}
