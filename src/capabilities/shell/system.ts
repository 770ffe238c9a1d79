import { homeRelative, isSystemFile } from '../sensitive.ts';
import { operandsOf, type Call } from './call.ts';
import type { Word } from './parse.ts';

/** Each is matched against a command's name and its first arguments, and what it matches is the subject. */
const CHANGING = new RegExp(
  `^(?:${[
    'crontab(?= (?!-l))|launchctl (load|bootstrap|submit|enable)|systemctl (--user )?(enable|disable|mask)|schtasks /create',
    'register-scheduledtask|new-service|set-executionpolicy(?!.* process)|setx|reg (add|delete)|defaults write|chsh|su(?= -)',
    'systemctl (--user )?(start|stop|restart)|brew services (start|restart)|sc create|netsh \\w+|(set|add)-mppreference|spctl --\\S+',
    '(npm|pnpm|yarn|pip3?) config set|sysctl -w|(set|new)-item(property)?(?=.* HK(LM|CU):)',
    'git config --(global|system) (?!--get|--list|-l)(--\\S+ )?\\S+(?= \\S)',
    '(pre-commit|prek|lefthook) install|git config (--local )?core.hooksPath(?= \\S)|code --add-mcp|dotnet dev-certs https --trust|mkcert -install',
    '(claude|codex|gemini|copilot) (mcp (add|remove)|config set|extensions install|plugin (install|marketplace add))',
  ].join('|')})(?![a-z])`,
  'i',
);
/** Spares most commands a closer look. */
const MAY_CHANGE =
  /^(rm|rmdir|shred|find|tee|nano|vim?|chmod|chown|cp|mv|ln|install|rsync|git|sed|curl|wget)$|-(item|content|file|process)$|::/;
const SCRATCH = /^(\/(var\/|private\/)?tmp|\/dev|\/path\/to|\/workspace|\/app|\/var\/lib\/apt\/lists)(\/|$)/;

/** What a command changes beyond the project: each subject is a command or a path. */
export function systemChangesOf(call: Call): { subject: string; offset: number }[] {
  const { name, start, args, offset, asRoot, command, inner } = call;
  const changing = CHANGING.exec(start)?.[0];
  if (!changing && !asRoot && command.writes.length === 0 && !MAY_CHANGE.test(name)) return [];
  const operands = operandsOf(args);
  const has = (words: Word[], pattern: RegExp) => words.some(({ text }) => pattern.test(text));
  const isFindDeleting = name === 'find' && has(args, /^-delete$/);
  const deleted = /^(rm|rmdir|remove-item|shred)$/.test(name)
    ? operands
    : isFindDeleting
      ? args.slice(0, 1)
      : [];
  const isLasting = name.includes('::setenvironmentvariable') && has(inner, /(User|Machine)$/);
  const isElevated = name === 'start-process' && has(args, /^RunAs$/i);
  return [
    ...(asRoot && /^[a-z.$]/.test(name) ? [{ subject: `sudo ${name}`, offset }] : []),
    ...(isLasting ? [{ subject: 'SetEnvironmentVariable', offset }] : []),
    ...(isElevated ? [{ subject: 'Start-Process -Verb RunAs', offset }] : []),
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
  if (/^(tee|nano|vim?|chmod|chown|add-content|set-content|out-file)$/.test(name)) return operands;
  if (/^(cp|mv|ln|install|rsync|copy-item|move-item)$/.test(name)) return operands.slice(1).slice(-1);
  if (name === 'git') return operands[0]?.text === 'clone' ? operands.slice(2).slice(-1) : [];
  if (name === 'sed' && args.some(({ text }) => /^(-[a-zE]*i|--in-place)/.test(text)))
    return operands.slice(1);
  return /^(curl|wget)$/.test(name)
    ? args.filter((_, index) => /^-[A-Za-z]*[oO]$/.test(args[index - 1]?.text ?? ''))
    : [];
}
