// The only parts of agents' settings that are read: those that switch a skill or a plugin on or off.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import { parseJsonTree } from '../files/json-tree.ts';
import { userFolder } from '../install/agents.ts';
import { rowOf, type Agent } from '../model/agents.ts';
import type { AbsolutePath } from '../model/paths.ts';
import { realPathOf, type Machine } from './machine.ts';

/** How much of a skill the model is told of. One that is `off` cannot be started at all. */
export type Visibility = 'on' | 'name-only' | 'user-invocable-only' | 'off';

/** Reads a file as strictly as its agent does, which passes over one with a fault. That is never quoted, since a settings file may hold keys. */
export function readSettings<Schema extends z.ZodType>(
  machine: Machine,
  path: AbsolutePath,
  schema: Schema,
  parse: (text: string) => unknown = JSON.parse,
): z.output<Schema> | undefined {
  machine.settings.add(path);
  if (!existsSync(path)) return undefined;
  try {
    // A project's settings may be a link to a device that never ends.
    if (!statSync(path).isFile()) throw new Error('Not a file.');
    const text = new TextDecoder().decode(readFileSync(path));
    return text.trim() === '' ? undefined : schema.parse(parse(text));
  } catch {
    machine.unread.add(path);
    return undefined;
  }
}

function parseWithComments(text: string): unknown {
  const { top, problem } = parseJsonTree(text, {});
  return problem ? undefined : top?.value;
}

/** The folder that holds the agent's own folder of skills, which is its last, and its settings. */
export const configFolderOf = ({ home }: Machine, agent: Agent) =>
  dirname(userFolder(home, rowOf(agent).folders.user.at(-1) ?? ''));

const record = z.record(z.string(), z.unknown()).default({});
const claudeSchema = z.object({ enabledPlugins: record, skillOverrides: record });
const geminiSchema = z.object({
  skills: z.object({ enabled: z.boolean().optional(), disabled: z.array(z.string()).default([]) }).optional(),
});
const codexSchema = z.object({
  skills: z
    .object({
      config: z.array(z.object({ path: z.string(), name: z.string(), enabled: z.boolean() }).partial()),
    })
    .partial()
    .optional(),
});

function withMainWorktree(top: AbsolutePath): AbsolutePath[] {
  const link = join(top, '.git');
  const text = statSync(link, { throwIfNoEntry: false })?.isFile() ? readFileSync(link, 'utf8') : '';
  const main = /^gitdir: (.+)\/\.git\/worktrees\/[^/]+$/.exec(text.trim())?.[1];
  return main ? [top, resolve(top, main)] : [top];
}

/** A later file overrules an earlier one. Shared settings count only in their own folder, and local ones in the whole repository. */
export function claudeSettings(machine: Machine): z.output<typeof claudeSchema> {
  const { folder, upwards } = machine;
  const files = [
    join(configFolderOf(machine, 'claude-code'), 'settings.json'),
    join(folder, '.claude/settings.json'),
    ...[folder, ...upwards.slice(-1).flatMap(withMainWorktree)].map((at) =>
      join(at, '.claude/settings.local.json'),
    ),
  ].flatMap((path) => readSettings(machine, path, claudeSchema) ?? []);
  const merged = (key: keyof (typeof files)[number]) =>
    Object.fromEntries(files.flatMap((file) => Object.entries(file[key])));
  return { enabledPlugins: merged('enabledPlugins'), skillOverrides: merged('skillOverrides') };
}

type Switch = (skill: { name: string; real: AbsolutePath }) => Visibility;

/** For the agents whose settings can switch off one skill that is in no plugin. */
export const SWITCHES: Partial<Record<Agent, (machine: Machine) => Switch>> = {
  'claude-code'(machine) {
    const { skillOverrides } = claudeSettings(machine);
    const states = ['name-only', 'user-invocable-only', 'off'] as const;
    return ({ name }) => states.find((state) => state === skillOverrides[name]) ?? 'on';
  },
  'gemini-cli'(machine) {
    const files = [configFolderOf(machine, 'gemini-cli'), join(machine.folder, '.gemini')].flatMap(
      (folder) =>
        readSettings(machine, join(folder, 'settings.json'), geminiSchema, parseWithComments)?.skills ?? [],
    );
    const isOff = files.findLast(({ enabled }) => enabled !== undefined)?.enabled === false;
    const disabled = new Set(files.flatMap((file) => file.disabled.map((name) => name.toLowerCase())));
    return ({ name }) => (isOff || disabled.has(name.toLowerCase()) ? 'off' : 'on');
  },
  codex(machine) {
    const folder = configFolderOf(machine, 'codex');
    const entries =
      readSettings(machine, join(folder, 'config.toml'), codexSchema, parseToml)?.skills?.config ?? [];
    const folderOf = (path: string) =>
      realPathOf(
        resolve(folder, path.replace(/^~(?=\/)/, () => machine.home).replace(/[/\\]SKILL\.md$/, '')),
      );
    const rules = entries.map(({ path, ...entry }) => ({ ...entry, real: path && folderOf(path) }));
    return ({ name, real }) =>
      rules.findLast((rule) => rule.name === name || rule.real === real)?.enabled === false ? 'off' : 'on';
  },
};
