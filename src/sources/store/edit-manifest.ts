import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  parseTree,
  type JSONPath,
} from 'jsonc-parser';

const EMPTY = '{\n  "sources": []\n}\n';

/** Sets one value; the index -1 appends. Comments, unknown keys and the file's own layout stay. */
export function editManifest(manifest: Buffer | string | undefined, path: JSONPath, value: unknown): string {
  const whole = manifest?.toString() ?? EMPTY;
  const text = whole.replace(/^\uFEFF/, '');
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return (
    whole.slice(0, whole.length - text.length) +
    applyEdits(text, modify(text, path, value, { formattingOptions }))
  );
}

/** Removes items of a list. jsonc-parser's own removal takes their neighbours' comments too, and can leave a stray quote. */
export function removeFromManifest(
  manifest: string,
  path: JSONPath,
  goes: (value: unknown, index: number) => boolean,
): string {
  const itemsIn = (text: string) => {
    const tree = parseTree(text.replace(/^\uFEFF/, ' '));
    return (tree && findNodeAtLocation(tree, path))?.children ?? [];
  };
  const indexes = itemsIn(manifest).flatMap((item, index) => (goes(item.value, index) ? [index] : []));
  return indexes.reduceRight((text, index) => {
    const items = itemsIn(text);
    const [previous, item] = [items[index - 1], items[index]];
    if (!item) return text;
    const end = item.offset + item.length;
    const start = text.slice(0, item.offset).trimEnd().length;
    // The line break before the item ends any comment there, so it goes only when the item has its line to itself.
    const cut = { offset: /^,?[ \t]*\r?\n/.test(text.slice(end)) ? start : item.offset, content: '' };
    const comma = commaAt(text, end) ?? (previous && commaAt(text, previous.offset + previous.length));
    return applyEdits(text, [
      { ...cut, length: end - cut.offset },
      ...(comma
        ? [{ offset: comma, length: text.startsWith(', "', comma) && comma >= end ? 2 : 1, content: '' }]
        : []),
    ]);
  }, manifest);
}

/** Where the next token is, if it is a comma. */
function commaAt(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
