import { parseToolList } from '../library/read/tool-list.ts';
import type { MarkdownDocument } from '../model/document.ts';
import { frontmatterHooks, inlineCommands } from './automatic.ts';
import type { Language } from './scripts.ts';
import { findSecrets } from './secrets.ts';
import type { Sighting } from './sighting.ts';

export function scanFile(
  text: string,
  role: Language | 'loaded' | 'markdown' | 'data',
  document?: MarkdownDocument,
): { sightings: Sighting[]; isComplete: boolean } {
  const sightings = findSecrets(text).map(({ name, start }): Sighting => ({
    kind: 'holds-secret',
    subject: name,
    offset: start,
  }));
  if (document && role === 'loaded') {
    const tools = document.frontmatter.fields.get('allowed-tools');
    for (const subject of parseToolList(tools?.typed))
      sightings.push({ kind: 'pre-approves', subject, offset: tools?.span.start ?? 0 });
    for (const { command, offset } of [...frontmatterHooks(document), ...inlineCommands(document)])
      sightings.push({ kind: 'runs-automatically', subject: command, offset });
  }
  return { sightings, isComplete: true };
}
