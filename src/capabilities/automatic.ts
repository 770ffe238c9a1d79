import type { MarkdownDocument } from '../model/document.ts';

/** Something that runs with no one asking for it. */
export interface AutomaticCommand {
  /** What runs. For a hook that is no command, its type and its prompt or address. */
  command: string;
  isShell: boolean;
  offset: number;
}

/** Claude Code runs these as the skill loads. They are found in the raw text, so a comment or fence hides none. */
export function inlineCommands({ text, bodyStart }: MarkdownDocument): AutomaticCommand[] {
  const body = text.slice(bodyStart);
  return Array.from(body.matchAll(/```!([^]*?)(?:```|$)|(?<=^|\s)!`([^`]+)`/g), (match) => {
    const command = (match[1] ?? match[2] ?? '').trim();
    return { command, isShell: true, offset: bodyStart + match.index + match[0].indexOf(command) };
  }).filter(({ command }) => command !== '');
}

/** The handlers under `hooks` in the frontmatter, however they are nested. */
export function frontmatterHooks({ text, frontmatter }: MarkdownDocument): AutomaticCommand[] {
  const field = frontmatter.fields.get('hooks');
  if (!field) return [];
  const source = text.slice(field.key.start, field.span.end);
  let from = 0;
  return handlersIn(field.typed).map(({ written, ...handler }) => {
    const [firstWords = ''] = /^[^\n"'\\]{0,40}/.exec(written.replace(/^["']/, '')) ?? [];
    const at = source.indexOf(firstWords, from);
    if (at !== -1) from = at + 1;
    return { ...handler, offset: field.key.start + Math.max(0, at) };
  });
}

function handlersIn(value: unknown): { command: string; isShell: boolean; written: string }[] {
  if (typeof value === 'string') return value ? [{ command: value, isShell: true, written: value }] : [];
  if (typeof value !== 'object' || value === null) return [];
  const { type, command, args, prompt, url, tool } = value as Record<string, unknown>;
  if (typeof command === 'string') {
    const words = [command, ...(Array.isArray(args) ? args : [])];
    return [{ command: words.join(' ').trim(), isShell: true, written: command }];
  }
  const written = [prompt, url, tool].find((part) => typeof part === 'string');
  if (written) return [{ command: `${String(type ?? 'hook')}: ${written}`, isShell: false, written }];
  return Object.entries(value).flatMap(([key, inner]) => (key === 'matcher' ? [] : handlersIn(inner)));
}
