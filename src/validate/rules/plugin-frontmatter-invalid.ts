import { readHead } from '../../markdown/read-document.ts';
import type { FrontmatterProblem } from '../../model/document.ts';
import type { PluginFile } from '../../model/plugin.ts';
import { positionAt } from '../../model/position.ts';
import { withPlugin } from '../plugin-example.ts';
import { promptsOfPlugins } from '../plugin-parts.ts';
import { severityIn, STOPS_LOADING } from '../plugin-severity.ts';
import type { Rule } from '../rule.ts';
import { frontmatterInvalid } from './frontmatter-invalid.ts';
import { frontmatterMissing } from './frontmatter-missing.ts';

const withAgent = (yaml: string) => withPlugin({}, { 'plugins/ops/agents/judge.md': `---\n${yaml}\n---\n` });

/** Claude Code takes the last of two keys, and tries again with quotes around a one-line value at the top level. */
function isForgiven(problem: FrontmatterProblem, text: string): boolean {
  if (problem.messageId !== 'value') return problem.kind === 'duplicate-key';
  const before = text.slice(text.lastIndexOf('\n', problem.start) + 1, problem.start);
  return /^[a-z_-]+:\s/i.test(before) && !/^["']|\n/.test(problem.values.typed);
}

function faultsIn(text: string, kind: PluginFile['kind']) {
  const { fields, problems } = readHead(Buffer.from(text)).frontmatter;
  const at = (offset: number) => positionAt(text, offset);
  const broken = problems
    .filter((problem) => problem.kind !== 'missing')
    // `argument-hint: [a] [b]` is no YAML, but it is how Claude Code's own documents write it.
    .filter(
      (problem) =>
        !(
          problem.messageId === 'value' &&
          problem.values.key === 'argument-hint' &&
          isForgiven(problem, text)
        ),
    )
    .map((problem) => ({
      messageId: problem.messageId,
      values: 'values' in problem ? problem.values : undefined,
      position: at(problem.start),
      stillLoads: isForgiven(problem, text),
    }));
  // The first fault that Claude Code trips on is the cause of the rest.
  if (broken.length > 0) return [broken.find(({ stillLoads }) => !stillLoads) ?? broken[0] ?? []].flat();
  const mistyped = ['name', 'description', 'allowed-tools'].flatMap((key) => {
    const { value, span } = fields.get(key) ?? {};
    const items = key === 'allowed-tools' ? [value].flat() : [value];
    if (!span || value === null || items.every((item) => typeof item === 'string')) return [];
    return { messageId: 'not-text', values: { key }, position: at(span.start), stillLoads: false };
  });
  if (kind !== 'agent' || fields.get('description')?.value) return mistyped;
  return [...mistyped, { messageId: 'no-description', values: undefined, position: at(0), stillLoads: true }];
}

export const pluginFrontmatterInvalid: Rule = {
  id: 'plugin-frontmatter-invalid',
  summary: "The frontmatter of a plugin's agent or command cannot be read, or an agent has no description.",
  reason:
    'Claude Code then loads it with no description and no limit on its tools. Where Claude Code forgives the YAML, this stays a warning.',
  remedy: 'Correct the YAML. Most often, a value that holds ": " needs quotes.',
  ...STOPS_LOADING,
  failing: withAgent('description: "Judges a release'),
  passing: withAgent('description: Judges a release'),
  messages: {
    ...frontmatterMissing.messages,
    ...frontmatterInvalid.messages,
    'not-text': ({ key }: { key: string }) => ({
      message: `"${key}" is not text.`,
      hint: 'Put its value in quotes.',
    }),
    'no-description': {
      message: 'This agent has no description, so no model knows when to call it.',
      hint: 'Give it a "description" in its frontmatter. If the file is no agent, move it out of this folder.',
    },
  },
  *checkLibrary({ library }) {
    for (const { file, text, plugin } of promptsOfPlugins(library.plugins)) {
      const { kind, digest = '', location, path } = file;
      // One in another agent's folder is not read by Claude Code.
      const format = path.startsWith('com.') ? undefined : plugin.declarations[0]?.format;
      for (const { stillLoads, ...fault } of library.remember(['prompt-faults', kind, digest], () =>
        faultsIn(text, kind),
      )) {
        yield { ...fault, file: location, ...severityIn(format, stillLoads) };
      }
    }
  },
};
