import { hostOf } from '../hosts.ts';
import type { Scan } from '../sighting.ts';

/** A line with those that backslashes continue it on. */
const LINE = /(?:.*\\\n){0,200}.+/g;

const blank = (text: string) => ' '.repeat(text.length);

/** Other instructions become spaces, so that a file saved by one `RUN` is known to the next. */
export function scanDockerfile(text: string, scan: Scan): void {
  const commands = text.replace(/^[ \t]*#.*\n/gm, blank).replace(LINE, (line, offset: number) => {
    const [lead = '', instruction = ''] =
      /^\s*(RUN|CMD|ENTRYPOINT|FROM|ADD|ARG|ENV)(?: +--\S+)* +/i.exec(line) ?? [];
    const rest = line.slice(lead.length);
    if (/^(from|add)$/i.test(instruction)) {
      const [source = ''] = rest.split(/\s/);
      const command = /^from$/i.test(instruction)
        ? /[/:]/.test(source) && 'docker pull'
        : source.includes('://') && 'wget';
      if (command) scan.embedded('shell', `${command} ${source}`, offset + lead.length, true);
    }
    if (!/^(run|cmd|entrypoint|arg|env)$/i.test(instruction)) return blank(line);
    return blank(lead) + (rest.startsWith('["') ? rest.replace(/[[\],]/g, ' ') : rest);
  });
  scan.embedded('shell', commands, 0);
}

/** Recipes and variables are rewritten as shell of the same length, so that offsets hold. */
export function scanMakefile(text: string, scan: Scan): void {
  const commands = text.replace(LINE, (line) => {
    const [setting, name] = /^(\w+) *[:?]?= */.exec(line) ?? [];
    if (setting) return `${name}=`.padStart(setting.length) + line.slice(setting.length);
    return /^[ \t]/.test(line) || line.includes('$(shell ')
      ? line.replace(/^[ \t]+[@+-]*/, blank)
      : blank(line);
  });
  const expanded = commands
    .replace(/(?<!\$)\$\((\w+)\)/g, '${$1}')
    .replaceAll('$(shell ', '$(      ')
    .replaceAll('$$', ' $');
  scan.embedded('shell', expanded, 0);
}

export function scanRequirements(text: string, scan: Scan): void {
  for (const { 0: line, index } of text.matchAll(/^[^#\n]+/gm)) {
    const name = /^[A-Za-z\d][\w.-]*(?= *([[<>=~!;@]|$))/.exec(line)?.[0];
    if (name) scan.see('installs-package', name, index);
    const address = /\b(git\+)?https?:\/\/\S+/.exec(line)?.[0];
    const host = hostOf(address ?? '');
    if (host) scan.see('contacts-host', host, index);
    if (address && !/^-(i|f|-)/.test(line)) scan.see('installs-package', address, index);
  }
}
