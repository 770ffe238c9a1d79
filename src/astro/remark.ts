import type { Heading, Nodes, Root } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified, type PluggableList } from 'unified';
import { parseMarkdown, withAnchors } from '../markdown/parse.ts';
import { walk } from '../markdown/tree.ts';
import type { Transform } from '../site/documents/render-document.ts';

const urlOf = (node: Nodes) => ('url' in node ? [node.url] : []);
const anchorOf = (node: Nodes) => [(node as Heading).data?.anchor ?? []].flat();

/** The tree that they leave goes to our own renderer, so they cannot turn a library's text into a script. */
export function transformWith(plugins: PluggableList): Transform {
  const processor = unified().use(plugins).freeze();
  // Only remark's own parser can learn new syntax, such as directives. Ours is many times faster.
  const parser = processor.data('micromarkExtensions') && processor().use(remarkParse).use(remarkGfm);

  return async (text, bodyStart, { hrefs }) => {
    const parsed = parseMarkdown(text, bodyStart, parser && ((markdown) => parser.parse(markdown)));
    const written = new Set(collect(parsed, urlOf));
    const tree = (await processor.run(parsed, text)) as Root;
    for (const url of collect(tree, urlOf)) {
      if (!written.has(url) && /^(\/(?![/\\\s])|#)/.test(url)) hrefs.set(`link ${url}`, url);
    }
    return withAnchors(tree, collect(tree, anchorOf));
  };
}

function collect(tree: Root, valuesOf: (node: Nodes) => string[]): string[] {
  const values: string[] = [];
  walk(tree, (node) => values.push(...valuesOf(node)));
  return values;
}
