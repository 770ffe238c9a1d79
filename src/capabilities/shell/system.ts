import { homeRelative, isSystemFile } from '../sensitive.ts';
import { operandsOf, type Call } from './call.ts';
import type { Word } from './parse.ts';

/** Each is matched against a command's name and its first arguments, and what it matches is the subject. */
const CHANGING = new RegExp(
  `^(?:${[
    'crontab(?= (?!-l))|launchctl (load|bootstrap|submit|enable)|systemctl (--user )?(enable|disable|mask)|schtasks /create',
    'register-scheduledtask|new-service|set-executionpolicy(?!.* process)|setx|reg (add|delete)|defaults write|chsh|su(?= -)',
    'git config --(global|system) (?!--get|--list|-l)(--\\S+ )?\\S+(?= \\S)',
    '(claude|codex|gemini|copilot) (mcp (add|remove)|config set|plugin (install|marketplace add))',
  ].join('|')})(?![a-z])`,
  'i',
);
const SCRATCH = /^(\/(var\/|private\/)?tmp|\/dev|\/path\/to|\/workspace|\/app|\/var\/lib\/apt\/lists)(\/|$)/;

/** What a command changes beyond the project: each subject is a command or a path. */
export function systemChangesOf(call: Call): { subject: string; offset: number }[] {
  const { name, args, offset, asRoot, command } = call;
  const start = [name, ...args.slice(0, 5).map(({ text }) => text.slice(0, 100))].join(' ');
  const changing = CHANGING.exec(start)?.[0];
  const operands = operandsOf(args);
  const deleted = /^(rm|rmdir|remove-item|shred)$/.test(name) ? operands : [];
  return [
    ...(asRoot && /^[a-z.$]/.test(name) ? [{ subject: `sudo ${name}`, offset }] : []),
    ...(changing ? [{ subject: changing, offset }] : []),
    ...[...command.writes, ...writtenBy(call, operands)]
      .map(({ text, offset }) => ({ subject: homeRelative(text), offset }))
      .filter(({ subject }) => isSystemFile(subject)),
    ...deleted
      .map(({ text, offset }) => ({ path: homeRelative(text), offset }))
      .filter(({ path }) => /^(~(\/|$)|\/|[A-Z]:\/)/.test(path) && !SCRATCH.test(path))
      .map(({ path, offset }) => ({ subject: `${name} ${path}`, offset })),
  ];
}

function writtenBy({ name, args }: Call, operands: Word[]): Word[] {
  if (/^(tee|nano|vim?|add-content|set-content|out-file)$/.test(name)) return operands;
  if (/^(cp|mv|ln|install|copy-item|move-item)$/.test(name)) return operands.slice(1).slice(-1);
  if (name === 'sed' && args.some(({ text }) => /^(-[a-zE]*i|--in-place)/.test(text)))
    return operands.slice(1);
  return /^(curl|wget)$/.test(name)
    ? args.filter((_, index) => /^-[A-Za-z]*[oO]$/.test(args[index - 1]?.text ?? ''))
    : [];
}
