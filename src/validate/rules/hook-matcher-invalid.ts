import { frontmatterHooks } from '../../library/plugins/handlers.ts';
import type { PluginHook } from '../../model/plugin.ts';
import { json, withPlugin } from '../plugin-example.ts';
import { distinct } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';

/** Events that Claude Code filters by a regular expression. Some others ignore the matcher, or take file names. */
const FILTERED = /ToolUse|^(Permission|Session|Subagent)|Compact$|^(Notification|Setup)$/;

function isValid(matcher: string): boolean {
  try {
    // It is only compiled, and never run, so a slow pattern costs nothing.
    return matcher === '*' || Boolean(new RegExp(matcher));
  } catch {
    return false;
  }
}

function* faultsIn(hooks: PluginHook[]) {
  const groups = distinct(hooks, ({ location, event, matcher }) => [location, event, matcher]);
  for (const { event, matcher = '', location: file, line, definitions } of groups) {
    if (definitions[0]?.format === 'claude' && FILTERED.test(event) && !isValid(matcher))
      yield { messageId: 'invalid', values: { matcher }, file, position: { line, column: 1 } } as const;
  }
}

function withMatcher(matcher: string) {
  const hooks = { PreToolUse: [{ matcher, hooks: [{ type: 'command', command: 'echo checked' }] }] };
  return withPlugin({}, { 'plugins/ops/hooks/hooks.json': json({ hooks }) });
}

export const hookMatcherInvalid = defineRule({
  id: 'hook-matcher-invalid',
  summary: 'The matcher of a hook is not a valid regular expression.',
  reason: 'The plugin loads, but Claude Code never runs the hook, and says so only in its debug log.',
  remedy: 'Write a regular expression, such as "Edit|Write" or ".*Edit", and not a glob.',
  severity: 'warning',
  failing: withMatcher('*Edit'),
  passing: withMatcher('.*Edit'),
  messages: {
    invalid: ({ matcher }: { matcher: string }) =>
      `The matcher "${matcher}" is not a valid regular expression, so the hook never runs.`,
  },
  checkLibrary: ({ library }) => faultsIn(library.plugins.flatMap(({ hooks }) => hooks)),
  checkSkill: ({ entry }) => faultsIn(frontmatterHooks(entry.document, entry.location)),
});
