import { fileURLToPath } from 'node:url';
import { CodeActionKind, TextDocuments, TextDocumentSyncKind, type Connection } from 'vscode-languageserver';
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
import { fileAt, uriOf, type OpenFile } from './places.ts';
import { quickFixes } from './quick-fixes.ts';
import { Workspace } from './workspace.ts';

const pathsOf = (uris: string[]) =>
  uris.filter((uri) => uri.startsWith('file:')).map((uri) => fileURLToPath(uri));

/** With `only`, files outside that library are left alone. */
export function serveEditor(connection: Connection, options: Standard, only?: AbsolutePath): void {
  const documents = new TextDocuments(TextDocument);
  const workspace = new Workspace(openAndReport, only);
  const owners = new Map<string, Promise<{ edited: EditedLibrary; location: LibraryPath } | undefined>>();

  /** Findings are pushed, since some editors never ask for them. Only those that changed are sent. */
  function openAndReport(folder: AbsolutePath): EditedLibrary {
    let sent = new Map<LibraryPath, string>();
    const edited = new EditedLibrary(folder, options, (check) => {
      const byFile = diagnosticsByFile(check, [...edited.buffers.keys()]);
      const before = sent;
      sent = new Map(
        Array.from(byFile, ([location, diagnostics]) => [location, JSON.stringify(diagnostics)]),
      );
      for (const location of new Set([...before.keys(), ...sent.keys()])) {
        if (before.get(location) === sent.get(location)) continue;
        void connection.sendDiagnostics({
          uri: uriOf(folder, location),
          diagnostics: byFile.get(location) ?? [],
        });
      }
    });
    return edited;
  }

  async function findOwner(uri: string) {
    const [path] = pathsOf([uri]);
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
    return ask({ ...found, folder: owner.edited.folder, library: check.library }, check.findings) ?? null;
  }

  connection.onInitialize(({ workspaceFolders }) => {
    workspace.projects = [process.cwd(), ...pathsOf(workspaceFolders?.map(({ uri }) => uri) ?? [])];
    return {
      serverInfo: { name: 'skillsite', version: packageVersion },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
        definitionProvider: true,
        hoverProvider: true,
      },
    };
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
