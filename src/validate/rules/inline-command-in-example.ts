import { contains } from '../../model/position.ts';
import { withBody } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** Claude Code looks for these in the raw text, with no regard for Markdown. */
const COMMAND = /(?<=^|\s)!`([^`\n]+)`|^[ \t]*`{3}![ \t]*\n(.*)/gm;
/** A fence around nothing but commands is there to hold their output. */
const ONLY_COMMANDS = /^.*\n(\s*!`[^`\n]+`)+\s*[`~]+$/;

export const inlineCommandInExample = defineRule({
  id: 'inline-command-in-example',
  summary: 'An example in SKILL.md holds a command that Claude Code runs when it loads the skill.',
  reason:
    'Claude Code runs a command in backticks that follows "!". Its users report that it does so inside a code fence too, so the example runs, or the skill fails to load.',
  remedy: 'If it is only an example, move it to a file under references/, where nothing is run.',
  severity: 'warning',
  targets: ['claude-code'],
  failing: withBody('Write it like this:\n\n~~~md\nState: !`git status`\n~~~'),
  passing: withBody('State: !`git status`'),
  messages: {
    runs: ({ command }: { command: string }) =>
      `Claude Code may run ${quoted(command)} when it loads the skill, although it is shown as code.`,
  },
  *checkSkill({ entry: { document } }) {
    const { text, fences, references } = document;
    for (const { 0: whole, 1: inline, 2: fenced, index } of text.matchAll(COMMAND)) {
      const fence = fences.find((fence) => contains(fence, index) && fence.language !== '!');
      const isShown = fence
        ? /^(md|markdown)$/.test(fence.language) || !ONLY_COMMANDS.test(text.slice(fence.start, fence.end))
        : references.some(
            (code) => code.kind === 'code' && contains(code, index) && code.end > index + whole.length,
          );
      if (!isShown) continue;
      const span = { start: index, end: index + whole.length };
      yield { messageId: 'runs', values: { command: inline ?? fenced ?? '' }, span };
    }
  },
});
