import type { PluginFormat } from '../model/agents.ts';
import type { Details } from './rule.ts';

/** For a rule whose faults stop Claude Code from loading a plugin. */
export const STOPS_LOADING = { severity: 'warning', errorFor: ['claude-code'] } as const;

/** A fault in another agent's file stops nothing in Claude Code. */
export function severityIn(format: PluginFormat | undefined, stillLoads = false): Pick<Details, 'severity'> {
  return format === 'claude' && !stillLoads ? {} : { severity: 'warning' };
}
