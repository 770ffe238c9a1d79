import { frontmatterHooks } from '../library/plugins/handlers.ts';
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

export function hookCommands(document: MarkdownDocument): AutomaticCommand[] {
  const lines = document.text.slice(0, document.bodyStart).split('\n');
  return frontmatterHooks(document, '').map(({ type, command, line }) => ({
    command: type === 'command' ? command : `${type}: ${command}`,
    isShell: type === 'command',
    offset: lines.slice(0, line - 1).join('\n').length + 1,
  }));
}
