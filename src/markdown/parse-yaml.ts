import { isAlias, isCollection, parseDocument, visit, type Document } from 'yaml';

/** Counted as the `yaml` package does, where a map and its entry are a level each. */
const DEEPEST = 40;

export interface ParsedYaml {
  document: Document;
  /** The first thing that stops it being read as data. */
  fault?: { cause: string; offset: number };
  /** False when it is too deep, or its aliases are too many or form a loop. */
  isSafe: boolean;
}

/** `elsewhere` is more YAML, whose anchors count as defined. */
export function parseYaml(yaml: string, elsewhere = ''): ParsedYaml {
  const document = parseDocument(yaml, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
  // Most YAML readers refuse an unknown `!tag`, and this one would drop the word in silence.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  const parsed: ParsedYaml = {
    document,
    fault: error && { cause: error.message.replace(/\.$/, ''), offset: error.pos[0] },
    isSafe: true,
  };
  const anchors = new Set<string>();
  visit(document, {
    Node(_, node, path) {
      const refuse = (cause: string) => {
        parsed.fault ??= { cause, offset: node.range?.[0] ?? 0 };
        parsed.isSafe = false;
        return visit.BREAK;
      };
      if (path.length > DEEPEST) return refuse('it nests too deep');
      if (!isAlias(node)) return void (node.anchor && anchors.add(node.anchor));
      if (path.some((outer) => isCollection(outer) && outer.anchor === node.source)) {
        return refuse(`the alias *${node.source} lies inside what it stands for`);
      }
      const isDefined = anchors.has(node.source) || elsewhere.includes(`&${node.source}`);
      return isDefined ? undefined : refuse(`*${node.source} reads as an alias, but nothing defines it`);
    },
  });
  return parsed;
}
