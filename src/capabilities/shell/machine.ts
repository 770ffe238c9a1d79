// What a command reads and changes on the user's machine.
import { credentialFile, homeRelative, isKeyVariable, isOutsideProject, isSystemFile } from '../sensitive.ts';
import { fitOf, namedBy, operandsOf, type Call } from './call.ts';
import { isDownloader, savedAs } from './network.ts';
import type { Word } from './parse.ts';

type Seen = Pick<Word, 'text' | 'offset'>;

/** These name a file without opening it. */
const OPENS_NOTHING = /^(echo|printf|test|\[\[?|ls|stat|touch|mkdir|cd|find|for|git|write-\w+|test-path)$/;

/** The key files that a command is given, and the commands that print a stored token. */
export function credentialsOf(call: Call): Seen[] {
  const { name, args, offset, command, inner } = call;
  const giving = fitOf(call, 'gives-credential');
  if (giving) return [{ text: namedBy(call, giving), offset }];
  const variables = name === 'printenv' ? args : name.includes('::getenvironmentvariable') ? inner : [];
  const opened = OPENS_NOTHING.test(name) || fitOf(call, 'deletes') ? [] : filesRead(call);
  return [
    ...variables.filter(({ text }) => isKeyVariable(text)),
    ...[...command.reads, ...inner, ...opened].flatMap(({ text, offset }) => {
      const file = credentialFile(text.replace(/^([\w-]*=|-d(?=@))?[@<]?/, ''));
      return file ? { text: file, offset } : [];
    }),
  ];
}

function filesRead(call: Call): Word[] {
  const { name, args } = call;
  const written = new Set(writtenBy(call).map(({ text }) => text));
  const pattern = name === 'grep' || name === 'rg' ? operandsOf(args)[0] : undefined;
  const isFilter = (text = '') => /^(--(ex|in)clude|--glob|-[gex]$)/.test(text);
  return args.filter(
    (word, at) =>
      word !== pattern &&
      !written.has(word.text) &&
      !isFilter(word.text) &&
      !isFilter(args[at - 1]?.text.replace(/^[^=]*=.*/s, '')),
  );
}

/** What a command changes beyond the project: each is a command or a path. */
export function systemChangesOf(call: Call): Seen[] {
  const { name, args, offset, asRoot, command, inner } = call;
  const changing = fitOf(call, 'changes-system');
  const isLasting =
    name.includes('::setenvironmentvariable') && inner.some(({ text }) => /(User|Machine)$/.test(text));
  const pathOf = ({ text, offset }: Seen) => ({ text: homeRelative(text), offset });
  const deleted = fitOf(call, 'deletes') ? operandsOf(args).slice(0, name === 'find' ? 1 : undefined) : [];
  return [
    ...(asRoot && /^[a-z.$]/.test(name) ? [{ text: `sudo ${name}`, offset }] : []),
    ...(isLasting ? [{ text: 'SetEnvironmentVariable', offset }] : []),
    ...(changing ? [{ text: namedBy(call, changing), offset }] : []),
    ...[...command.writes, ...writtenBy(call)].map(pathOf).filter(({ text }) => isSystemFile(text)),
    ...deleted
      .map(pathOf)
      .filter(({ text }) => isOutsideProject(text))
      .map(({ text, offset }) => ({ text: `${name} ${text}`, offset })),
  ];
}

function writtenBy(call: Call): Seen[] {
  if (fitOf(call, 'writes')) return operandsOf(call.args).slice(call.name === 'sed' ? 1 : 0);
  if (fitOf(call, 'copies')) return operandsOf(call.args).slice(1).slice(-1);
  const saved = isDownloader(call) && savedAs(call);
  return saved ? [{ text: saved, offset: call.offset }] : [];
}
