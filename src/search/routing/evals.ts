// The test files that authors keep for other tools: `evals/evals.json`, trigger files, and a plugin's cases.
// Every `validate` loads this, so it does without zod.
import { findNodeAtLocation, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { parseDocument } from 'yaml';
import { positionAt, type Position } from '../../model/position.ts';

export interface Eval {
  request: string;
  /** Set only on a request that was written to test which skill is chosen. */
  shouldTrigger?: boolean;
}

export interface EvalFile {
  location: string;
  /** Those that could be read. */
  evals: Eval[];
  isTriggerFile: boolean;
  /** The first thing that is wrong. The entries of a file mostly share one mistake. */
  fault?: { message: string; position: Position };
  /** The skill that it says it is for. */
  skillName?: string;
}

interface File {
  path: string;
  location: string;
  text?: string;
}

const TOP = { line: 1, column: 1 };
const JSON_FILE = /^(?:evals?\/)?[^/]+\.json$/i;
const CASE_FILE = /^evals\/[^/]+\/(?:case\.ya?ml|prompt\.md)$/;
/** Where an object may keep its list. */
const LISTS = ['evals', 'queries', 'cases', 'tests'];

/** The eval files among a skill's files. Other JSON is passed over, unless it has the key of a trigger file. */
export function skillEvals(files: readonly File[]): EvalFile[] {
  return files.flatMap(({ path, location, text }) => {
    if (!JSON_FILE.test(path)) return [];
    const hasKey = (key: string) => new RegExp(`"${key}"\\s*:`).test(text ?? '');
    const isEvals = /^evals?\/evals\.json$/i.test(path) || (path === 'evals.json' && hasKey('prompt'));
    const isTriggerFile = !isEvals && (/trigger.*eval|eval.*trigger/i.test(path) || hasKey('should_trigger'));
    if (!isEvals && !isTriggerFile) return [];
    const file: EvalFile = { location, isTriggerFile, evals: [] };
    if (text === undefined)
      file.fault = { message: 'This is not UTF-8 text, or is too large.', position: TOP };
    else readJson(text, file);
    return file;
  });
}

function readJson(text: string, file: EvalFile): void {
  const refuse = (message: string, at?: { offset: number }) =>
    void (file.fault ??= { message, position: positionAt(text, at?.offset ?? 0) });
  const errors: ParseError[] = [];
  let top: Node | undefined;
  try {
    top = parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (!top || errors[0]) return refuse('This is not valid JSON.', errors[0]);
  const field = (node: Node, key: string) => findNodeAtLocation(node, [key]);
  const named: unknown = field(top, 'skill_name')?.value;
  if (typeof named === 'string') file.skillName = named;

  function add(entry: Node, request: unknown, shouldTrigger: unknown): void {
    if (typeof request !== 'string' || !request.trim())
      refuse('This entry has no "prompt" or "query".', entry);
    else if (typeof shouldTrigger === 'boolean') file.evals.push({ request: request.trim(), shouldTrigger });
    else if (shouldTrigger === undefined && !file.isTriggerFile) file.evals.push({ request: request.trim() });
    else refuse('This entry needs "should_trigger": true or false.', entry);
  }

  const list = [top, ...LISTS.map((key) => field(top, key))].find((node) => node?.type === 'array');
  const sides = [field(top, 'should_trigger'), field(top, 'should_not_trigger')];
  if (list) {
    for (const entry of list.children ?? [])
      add(
        entry,
        (field(entry, 'query') ?? field(entry, 'prompt'))?.value,
        field(entry, 'should_trigger')?.value,
      );
  } else if (sides[0]?.type === 'array') {
    sides.forEach((side, at) => side?.children?.forEach((entry) => add(entry, entry.value, at === 0)));
  } else refuse('This is neither a list nor an object with a list of "evals".', top);
}

/** The cases among a plugin's files: `evals/<case>/case.yaml`, or `prompt.md` in its place. */
export function pluginEvals(files: readonly File[]): EvalFile[] {
  const cases = files.filter(({ path }) => CASE_FILE.test(path));
  return cases.flatMap(({ location, text = '' }): EvalFile[] => {
    const file = { location, isTriggerFile: false };
    const asking = (request: string) => [{ ...file, evals: [{ request: request.trim() }] }];
    const faulty = (message: string, position = TOP) => [
      { ...file, evals: [], fault: { message, position } },
    ];
    if (location.endsWith('.md')) {
      const prompt = text.replace(/^---\n(?:.*\n)*?--- *(?:\n|$)/, '');
      return prompt.trim() ? asking(prompt) : faulty('The prompt is empty.');
    }
    const document = parseDocument(text);
    const [error] = document.errors;
    if (error) return faulty('This is not valid YAML.', positionAt(text, error.pos[0]));
    const prompt = document.getIn(['execution', 'prompt']);
    if (typeof prompt === 'string' && prompt.trim()) return asking(prompt);
    const hasPromptFile = cases.some((other) => other.location === location.replace(/[^/]+$/, 'prompt.md'));
    return hasPromptFile ? [] : faulty('This case has no "prompt" under "execution".');
  });
}
