/** A path that may be of a file in the plugin. It starts at the naming file's folder, the plugin's, or either. */
export interface Mention {
  path: string;
  from: 'here' | 'top' | 'either';
}

const PATH = String.raw`[\p{L}\p{N}_.@+/-]{0,300}`;
const FROM_TOP = new RegExp(
  String.raw`PLUGIN_(?:ROOT|DIR)(?::-[^}\n]{0,80})?[}"'\\\])]{0,3}/(${PATH})`,
  'gu',
);
/** After a variable or a command that gives a folder, as in `"$here/lib"` and `$(dirname "$0")/lib`. */
const FROM_VARIABLE = new RegExp(String.raw`(\$\{?\w{1,60}\}?|\{\w{1,60}\}|%~dp0|\))["']?/(${PATH})`, 'gu');
/** These hold a folder of the reader's, or of the repository that the plugin only lies in. */
const ELSEWHERE = /PROJECT|REPO|WORK|HOME|PWD|CWD|TMP|TEMP|DATA|OUT/i;
const RELATIVE = new RegExp(String.raw`(?<![\w./})$-])\.\.?/${PATH}`, 'gu');
const NAMES_ITS_PLACE = /^.*(?:__file__|__dirname|import\.meta|PLUGIN_ROOT|plugin_?root|PSScriptRoot).*$/gim;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+import[ \t]+(\w*)|import[ \t]+([\w.]+))/gm;
/** As in `python -m server.main`, in a command or a list of arguments. */
const PYTHON_MODULE = /[\s"']-m[\s"',]{1,40}([\w.]+)/g;
const QUOTED_FILE = /["'](\w[\w./-]{0,200}\.\w{1,5})["']/g;
const ENTERS_PLUGIN = /\b(?:cd|pushd) [^\n;&|]{0,60}?(?:PLUGIN_ROOT|dirname|BASH_SOURCE)/;
const BARE_FILE = /(?<![\w./$~:-])\w[\w./-]{0,200}\.\w{1,5}\b/g;

/** The paths that a text names. In prose, a bare path most often means the reader's project, so it does not count. */
export function mentionedPaths(text: string, isProse: boolean): Mention[] {
  const found = new Map<string, Mention>();
  function add(from: Mention['from'], typed = ''): void {
    const path = typed.replace(/(?<=\w)\.$/, '');
    found.set(`${from} ${path}`, { path, from });
  }
  for (const [, path] of text.matchAll(FROM_TOP)) add('top', path);
  for (const [path] of text.matchAll(RELATIVE)) add('here', path);
  for (const [, variable = '', path] of text.matchAll(FROM_VARIABLE)) {
    if (!ELSEWHERE.test(variable)) add(!isProse && /ROOT/i.test(variable) ? 'either' : 'here', path);
  }
  // After a move to the plugin's folder a bare path is its own: in prose for the rest of the line.
  for (const line of isProse ? text.split('\n') : [text]) {
    const at = line.search(ENTERS_PLUGIN);
    if (at !== -1) for (const [path] of line.slice(at).matchAll(BARE_FILE)) add('either', path);
  }
  if (isProse) return [...found.values()];

  for (const [, path] of text.matchAll(QUOTED_FILE)) add('here', path);
  if (/\b(python|uv)/.test(text))
    for (const [, module = ''] of text.matchAll(PYTHON_MODULE)) add('either', module.replaceAll('.', '/'));
  for (const [line] of text.matchAll(NAMES_ITS_PLACE)) {
    // As in `join(__dirname, '..', 'lib')` and `Path(__file__).parent.parent / "lib"`.
    const parts = Array.from(line.slice(0, 500).matchAll(/["']([\w./-]+)["']/g), ([, part = '']) => part);
    const path = parts.filter((part) => !/ROOT$/.test(part)).join('/');
    if (/\w/.test(path)) add('either', path);
  }
  for (const [, dots = '', from = '', name = '', module] of text.matchAll(PYTHON_IMPORT)) {
    const path = (module ?? from).replaceAll('.', '/');
    if (dots) add('here', '../'.repeat(dots.length - 1) + (path || name));
    else add('either', path);
  }
  return [...found.values()];
}
