import type { AgentFolders, AgentRow } from './agent-row.ts';
import { AGENT_TABLE } from './agent-table.ts';

type Table = typeof AGENT_TABLE;
type Row = Table[keyof Table];

/** An agent that has folders of skills. */
export type Agent = {
  [Name in keyof Table]: Table[Name] extends { folders: object } ? Name : never;
}[keyof Table];
export type Target = Extract<Row, { target: string }>['target'];
/** The agent that a manifest is written for. */
export type PluginFormat = Extract<Row, { plugins: object }>['plugins']['format'];

const ROWS = Object.values(AGENT_TABLE) as (AgentRow & {
  target?: Target;
  plugins?: { format: PluginFormat };
})[];

export const rowOf = (agent: Agent): AgentRow & { folders: AgentFolders } => AGENT_TABLE[agent];

export const AGENTS = Object.entries(AGENT_TABLE).flatMap(([name, row]) =>
  'folders' in row ? [name as Agent] : [],
);

export function agentNamed(typed: string): Agent | undefined {
  const name = typed.trim().toLowerCase();
  return AGENTS.find((agent) => agent === name || rowOf(agent).alias === name);
}

export const targetsWhere = (test: (row: AgentRow) => unknown): Target[] =>
  ROWS.flatMap((row) => (row.target && test(row) ? [row.target] : []));

export const TARGETS = targetsWhere(() => true);
export const labelOf = (target: Target) => ROWS.find((row) => row.target === target)?.label ?? target;

export const AGENT_KEYS = new Map(ROWS.flatMap(({ keys = {} }) => Object.entries(keys)));
export const BUDGETS = ROWS.flatMap(({ label, budgets = [] }) => budgets.map((each) => ({ label, ...each })));
export const PLUGIN_FORMATS = ROWS.flatMap(({ plugins }) => plugins ?? []);

/** The names that any agent has for one kind of variable. */
export const variablesFor = (kind: keyof NonNullable<AgentRow['variables']>): string[] => [
  ...new Set(ROWS.flatMap(({ variables }) => variables?.[kind] ?? [])),
];

/** A pattern for the skill's own folder. No agent here sets the last two, but authors write them for the model. */
export const SKILL_FOLDER_VARIABLE = String.raw`(?:\$\{?(?:${variablesFor('skillFolder').join('|')}|SKILL_DIR)\}?|\{baseDir\})`;
