import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  CodeActionKind,
  DidChangeWorkspaceFoldersNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type Connection,
  type Diagnostic,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { locationIn } from '../library/discover/find-library.ts';
import type { Finding } from '../model/finding.ts';
import { packageVersion } from '../model/package-version.ts';
import type { AbsolutePath, LibraryPath } from '../model/paths.ts';
import type { Standard } from '../validate/validate.ts';
import { completionsAt, TRIGGER_CHARACTERS } from './completion.ts';
import { diagnosticsByFile } from './diagnostics.ts';
import { EditedLibrary } from './edited-library.ts';
import { definitionAt, hoverAt } from './navigation.ts';
import { fileAt, type OpenFile } from './places.ts';
import { quickFixes } from './quick-fixes.ts';
import { Uris } from './uris.ts';
import { Workspace } from './workspace.ts';

/** With `only`, files outside that library are left alone. */
export function serveEditor(connection: Connection, options: Standard, only?: AbsolutePath): void {
  const documents = new TextDocuments(TextDocument);
  const uris = new Uris();
  const projects = new Set<AbsolutePath>();
  let workspace = new Workspace([], openAndReport, only);
  const owners = new Map<string, Promise<{ edited: EditedLibrary; location: LibraryPath } | undefined>>();
  /** For each library, the findings that the editor has, by URI. */
  const shown = new Map<AbsolutePath, Map<string, Diagnostic[]>>();

  /** Findings are pushed, since some editors never ask for them. Only those that changed are sent. */
  function show(folder: AbsolutePath, byUri: Map<string, Diagnostic[]>): void {
    const before = shown.get(folder) ?? new Map<string, Diagnostic[]>();
    shown.set(folder, byUri);
    for (const uri of new Set([...before.keys(), ...byUri.keys()])) {
      if (!isDeepStrictEqual(before.get(uri), byUri.get(uri)))
        void connection.sendDiagnostics({ uri, diagnostics: byUri.get(uri) ?? [] });
    }
  }

  function openAndReport(folder: AbsolutePath): EditedLibrary {
    const edited = new EditedLibrary(folder, options, (check) => {
      const byFile = diagnosticsByFile(check, [...edited.buffers.keys()]);
      show(
        folder,
        new Map(Array.from(byFile, ([location, found]) => [uris.uriOf(join(folder, location)), found])),
      );
    });
    return edited;
  }

  /** The folders decide which library a file is in, so each open file finds its library again. */
  function changeProjects(added: { uri: string }[], removed: { uri: string }[] = []): void {
    for (const { uri } of removed) projects.delete(uris.pathOf(uri) ?? '');
    for (const path of added.flatMap(({ uri }) => uris.pathOf(uri) ?? [])) projects.add(path);
    workspace.close();
    workspace = new Workspace([process.cwd(), ...projects], openAndReport, only);
    owners.clear();
    for (const folder of shown.keys()) show(folder, new Map());
    for (const document of documents.all()) void edit(document.uri, document.getText());
  }

  async function findOwner(uri: string) {
    const path = uris.pathOf(uri);
    const edited = path && (await workspace.libraryOf(path));
    return edited ? { edited, location: locationIn(edited.folder, path) } : undefined;
  }

  async function edit(uri: string, text?: string): Promise<void> {
    if (!owners.has(uri)) owners.set(uri, findOwner(uri));
    const found = owners.get(uri);
    if (text === undefined) owners.delete(uri);
    const owner = await found;
    owner?.edited.edit(owner.location, text);
  }

  /** Answers about a file of a skill, once every keystroke before the request is checked. */
  async function answer<Answer>(uri: string, ask: (open: OpenFile, findings: Finding[]) => Answer) {
    const owner = await owners.get(uri);
    const check = await owner?.edited.latest;
    const found = owner && check?.library && fileAt(check.library, owner.location);
    if (!found) return null;
    const uriOf = (location: LibraryPath) => uris.uriOf(join(owner.edited.folder, location));
    return ask({ ...found, uriOf, library: check.library }, check.findings) ?? null;
  }

  connection.onInitialize(({ workspaceFolders, rootUri }) => {
    changeProjects(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    return {
      serverInfo: { name: 'skillsite', version: packageVersion },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
        definitionProvider: true,
        hoverProvider: true,
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  // Any sooner, and the library's own handler would take the place of this one.
  connection.onInitialized(() => {
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) =>
      changeProjects(event.added, event.removed),
    );
  });
  documents.onDidChangeContent(({ document }) => void edit(document.uri, document.getText()));
  documents.onDidClose(({ document }) => void edit(document.uri));
  connection.onCodeAction(({ textDocument: { uri }, range }) =>
    answer(uri, (open, findings) => quickFixes(open, findings, uri, range)),
  );
  connection.onCompletion(({ textDocument: { uri }, position }) =>
    answer(uri, (open) => completionsAt(open, position)),
  );
  connection.onDefinition(({ textDocument: { uri }, position }) =>
    answer(uri, (open) => definitionAt(open, position)),
  );
  connection.onHover(({ textDocument: { uri }, position }) => answer(uri, (open) => hoverAt(open, position)));
  documents.listen(connection);
  connection.listen();
}
