// What runs with no one asking for it.
import { definitionOf, describeHandler } from '../library/plugins/handlers.ts';
import type { CapabilityContext } from '../model/capability.ts';
import type { MarkdownDocument } from '../model/document.ts';
import { digestOf } from '../model/hashes.ts';
import type { Handler } from '../model/plugin.ts';
import { hostOf } from './hosts.ts';
import { isKeyVariable } from './sensitive.ts';
import type { Scan } from './sighting.ts';

/** Claude Code runs these as the skill loads. They are found in the raw text, so a comment or fence hides none. */
export function inlineCommands({ text, bodyStart }: MarkdownDocument): { command: string; offset: number }[] {
  if (!text.includes('!`') && !text.includes('```!')) return [];
  return Array.from(text.slice(bodyStart).matchAll(/```!([^]*?)(?:```|$)|(?<=^|\s)!`([^`]+)`/g), (match) => {
    const command = (match[1] ?? match[2] ?? '').trim();
    return { command, offset: bodyStart + match.index + match[0].indexOf(command) };
  }).filter(({ command }) => command !== '');
}

/** What a hook runs or a server is, in a few words. */
export function subjectOf(handler: Handler): string {
  if (!('event' in handler)) return handler.command ?? `server: ${handler.url ?? handler.name}`;
  return handler.type === 'command' ? handler.command : `${handler.type}: ${handler.command}`;
}

/** A hook or server is approved with its whole definition. What it runs and calls, and the keys that it is given, count too. */
export function scanAutomatic(
  handler: Handler,
  offset: number,
  scan: Scan,
  context?: CapabilityContext,
): void {
  const digest = digestOf(`${describeHandler(handler)}\n${definitionOf(handler)}`);
  scan.see('runs-automatically', subjectOf(handler), offset, { digest, context });
  const isHook = 'event' in handler;
  if (handler.command && (!isHook || handler.type === 'command'))
    scan.embedded('shell', handler.command, offset, true);
  const host = hostOf((isHook ? handler.command : handler.url) ?? '');
  if (host) scan.see('contacts-host', host, offset);
  for (const { value } of handler.definitions) {
    const helper: unknown = Object(value).headersHelper;
    if (typeof helper === 'string') scan.embedded('shell', helper, offset, true);
  }
  for (const { 1: name = '' } of definitionOf(handler).matchAll(/\$\{?(?:env:)?(\w{1,100})/g))
    if (isKeyVariable(name)) scan.see('reads-credential', name, offset);
}
