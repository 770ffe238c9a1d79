import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { createProtocolConnection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { commandPath } from '../support/command.ts';

/** Talks to `skillsite lsp` as an editor with `folder` open does, until the test ends. */
export async function startEditor(folder, args = []) {
  const server = spawn(process.execPath, [commandPath, 'lsp', '--stdio', ...args], { cwd: folder });
  onTestFinished(() => void server.kill());
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const uriOf = (location) => pathToFileURL(join(folder, location)).href;
  const published = new Map();
  const texts = new Map();
  let version = 0;
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) =>
    published.set(uri, diagnostics),
  );
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: null,
    rootUri: uriOf('.'),
    workspaceFolders: [{ uri: uriOf('.'), name: 'library' }],
    capabilities: { workspace: { workspaceFolders: true } },
  });
  await connection.sendNotification('initialized', {});

  const ask = (method, location, params) =>
    connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uriOf(location) }, ...params });
  const documentOf = (location) => TextDocument.create('', 'markdown', 0, texts.get(location));
  /** A request is answered only after the findings of every earlier edit are sent. */
  const settle = (location) => ask('hover', location, { position: { line: 0, character: 0 } });

  async function type(location, text) {
    const textDocument = { uri: uriOf(location), version: ++version, languageId: 'markdown', text };
    await connection.sendNotification(`textDocument/${texts.has(location) ? 'didChange' : 'didOpen'}`, {
      textDocument,
      contentChanges: [{ text }],
    });
    texts.set(location, text);
    await settle(location);
  }

  return {
    server,
    connection,
    uriOf,
    published,
    type,
    open: (location) => type(location, new TextDecoder().decode(readFileSync(join(folder, location)))),
    close(location) {
      texts.delete(location);
      return connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(location) } });
    },
    rulesOf: (location) => published.get(uriOf(location))?.map(({ code }) => code),
    /** Asks with the cursor just after the first `text` of the file. */
    askAfter(method, location, text) {
      const position = documentOf(location).positionAt(texts.get(location).indexOf(text) + text.length);
      return ask(method, location, {
        position,
        range: { start: position, end: position },
        context: { diagnostics: [] },
      });
    },
    async apply(location, edits) {
      await type(location, TextDocument.applyEdits(documentOf(location), edits));
      return texts.get(location);
    },
  };
}
