import { hostOf } from '../hosts.ts';
import { isKeyVariable } from '../sensitive.ts';
import type { Scan } from '../sighting.ts';

const ENTRY = /"([^"\n]{1,200})": ?"((?:[^"\\\n]|\\.){0,4000})"/g;
const SECTION =
  /"(scripts|(?:dev|optional)?[dD]ependencies)": ?\{((?:"(?:[^"\\\n]|\\.){0,4000}"|[^"{}]){0,5000})/g;
const SERVER = /"command": ?"([\w./-]{1,100})",\s{0,80}"args": ?\[([^\]]{0,1000})\]/g;
const NEAR_SERVER = /"mcpServers"|"type": ?"(http|sse)"|[/.]mcp\b/;
const ON_INSTALL = /^((pre|post)?install|prepare)$/;

export function scanPackageJson(text: string, scan: Scan): void {
  for (const { 0: whole, 1: section, 2: entries = '', index: start } of text.matchAll(SECTION)) {
    for (const { 1: name = '', 2: value = '', index } of entries.matchAll(ENTRY)) {
      const offset = start + whole.length - entries.length + index;
      if (section === 'scripts') {
        const command = value.replace(/\\(["\\/])/g, '$1');
        if (ON_INSTALL.test(name)) scan.see('runs-automatically', command, offset);
        scan.embedded('shell', command, offset, true);
      } else if (!/^(file|link|workspace):/.test(value)) {
        scan.see('installs-package', name, offset);
        seeAddress(value, offset, scan);
      }
    }
  }
}

export function scanRequirements(text: string, scan: Scan): void {
  for (const { 0: line, index } of text.matchAll(/^[^#\n]+/gm)) {
    const name = /^[A-Za-z\d][\w.-]*(?= *([[<>=~!;@]|$))/.exec(line)?.[0];
    if (name) scan.see('installs-package', name, index);
    seeAddress(/\b(git\+)?https?:\/\/\S+/.exec(line)?.[0] ?? '', index, scan);
  }
}

/** Also reads the `# /// script` block of a Python script (PEP 723), whose lines start with `#`. */
export function scanPyproject(text: string, scan: Scan, start = 0): void {
  const list = /^(?:# )?dependencies ?= ?\[((?:"[^"\n]*"|'[^'\n]*'|[^"'\]]){0,5000})/dm.exec(text);
  const offset = start + (list?.indices?.[1]?.[0] ?? 0);
  for (const match of list?.[1]?.matchAll(/"([\w.-]+)[^"]{0,300}"|'([\w.-]+)[^']{0,300}'/g) ?? [])
    scan.see('installs-package', match[1] ?? match[2] ?? '', offset + match.index);
}

/** The MCP servers that an agent's settings start or call. */
export function scanServers(text: string, scan: Scan): void {
  for (const { 1: program, 2: args = '', index } of text.matchAll(SERVER))
    scan.embedded('shell', `${program} ${args.replace(/[,\s]+/g, ' ')}`, index, true);
  for (const { 1: address = '', index } of text.matchAll(/"(?:url|serverUrl|httpUrl)": ?"([^"\n]{1,500})"/g))
    if (NEAR_SERVER.test(text.slice(Math.max(0, index - 100), index + address.length + 10)))
      seeAddress(address, index, scan);
}

/** In a file that an agent loads, the keys that servers are given count too. Elsewhere their names are mostly made up. */
export function scanServerSettings(text: string, scan: Scan): void {
  scanServers(text, scan);
  for (const { 1: name = '', index } of text.matchAll(/\$\{(?:env:)?(\w{1,100})\}/g))
    if (isKeyVariable(name)) scan.see('reads-credential', name, index);
}

/** The MCP servers in Codex's settings. */
export function scanTomlServers(text: string, scan: Scan): void {
  for (const { 0: table, index } of text.matchAll(
    /^\[mcp_servers\.[\w-]{1,100}\](?:\n\w.{0,1000}){1,10}/gm,
  )) {
    const valueOf = (key: string) =>
      table
        .split(`\n${key} = `)[1]
        ?.split('\n')[0]
        ?.replace(/[[\]",]/g, ' ') ?? '';
    scan.embedded('shell', `${valueOf('command')} ${valueOf('args')}`, index, true);
    seeAddress(valueOf('url').trim(), index, scan);
  }
}

function seeAddress(address: string, offset: number, scan: Scan): void {
  const host = hostOf(address);
  if (host) scan.see('contacts-host', host, offset);
}
