// Everything that the public can get. Nothing here names a route or a tool, so new ones are covered as they come.
import { gunzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/client';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { unzipSync } from 'fflate';
import { commandPath } from '../support/command.ts';
import { readFiles } from '../support/folders.ts';

/** `[name, text]` for a file, and for all that is packed in it. */
export function unpacked(name, content) {
  const bytes = Buffer.from(content);
  const magic = bytes.toString('hex', 0, 2);
  let inner = {};
  if (magic === '1f8b') inner = { gunzipped: gunzipSync(bytes) };
  if (magic === '504b') inner = unzipSync(bytes);
  return [
    // Without the NULs, so that UTF-16 is searched too.
    [name, `${name}\n${bytes.toString('latin1').replaceAll('\0', '')}`],
    ...Object.entries(inner).flatMap(([path, packed]) => unpacked(`${name} > ${path}`, packed)),
  ];
}

export const siteOutputs = (out) =>
  Object.entries(readFiles(out)).flatMap(([path, bytes]) => unpacked(path, bytes));

/** `[request, answer]` for the listings, every resource, and each tool with each of `inputs`. */
export async function mcpOutputs(library, inputs) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  const args = [commandPath, 'mcp', '--library', library];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  try {
    const { tools } = await client.listTools();
    const listing = await new SkillsClient(client).list();
    const answers = [['listings', [client.getInstructions(), tools, listing]]];
    for (const { uri } of listing.skills.flatMap(({ resources }) => resources)) {
      const { contents } = await client.readResource({ uri });
      answers.push([uri, contents.map(({ text, blob }) => text ?? atob(blob))]);
    }
    for (const { name, inputSchema } of tools) {
      const takes = ([key]) => key in (inputSchema.properties ?? {});
      const given = inputs.map((input) =>
        JSON.stringify(Object.fromEntries(Object.entries(input).filter(takes))),
      );
      for (const input of new Set(given))
        answers.push([`${name} ${input}`, await client.callTool({ name, arguments: JSON.parse(input) })]);
    }
    return answers.map(([request, answer]) => [request, JSON.stringify(answer)]);
  } finally {
    await client.close();
  }
}
