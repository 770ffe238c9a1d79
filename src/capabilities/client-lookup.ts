import { CLIENTS, type Client } from './clients.ts';

/** A row of the table that a command fits. */
export interface Fit extends Pick<Client, 'does' | 'subject'> {
  /** The places, among the arguments, of the words that the row names. */
  named: number[];
}

/** An option whose value may stand before a subcommand. */
const LEADING_OPTION =
  /^(-[nrcf]|--(namespace|context|kubeconfig|profile|region|project|repo|filter|prefix|file|cwd|directory))$/;

const byProgram = new Map<string, { client: Client; words: string[][] }[]>();
const byCall = new Map<string, Client>();
for (const client of CLIENTS) {
  for (const command of client.commands ? client.commands.split(', ') : []) {
    const [programs = [], ...words] = command.split(' ').map((word) => word.split('|'));
    for (const name of programs) byProgram.set(name, [...(byProgram.get(name) ?? []), { client, words }]);
  }
  for (const call of client.calls?.split(' ') ?? []) byCall.set(call, client);
}
/** PowerShell's modules start each noun with their service, as in `Get-AzResource`. */
const nouns = [...byProgram.keys()].filter((name) => name.startsWith('*-'));

function patternsOf(name: string, program = name) {
  const known = byProgram.get(name);
  if (known || name === '') return known;
  const noun = /^[A-Z][a-z]+-/.test(program) && nouns.find((one) => program.includes(one.slice(1)));
  return byProgram.get(noun || name.replace(/(?<=^python|^pip)[\d.]+$|-(cli|tools)$/, ''));
}

export const isKnownProgram = (name: string) => patternsOf(name) !== undefined;

/** Every row that a command fits. `name` is the program in lower case, with no folder. */
export function fitsOf(name: string, program: string, args: { text: string }[]): Fit[] {
  const patterns = patternsOf(name, program);
  if (!patterns) return [];
  const texts = patterns.some(({ words }) => words.length > 0)
    ? args.map(({ text }) => text.toLowerCase())
    : [];
  const operands = [...texts.keys()].filter(
    (at) => !/^[-+]/.test(texts[at] ?? '') && !(LEADING_OPTION.test(texts[at - 1] ?? '') && at < 6),
  );
  const fits: Fit[] = [];
  for (const { client, words } of patterns) {
    const named: number[] = [];
    let next = 0;
    const isFit = words.every((choices) => {
      const isOption = choices[0]?.startsWith('-');
      const at = isOption ? texts.findIndex((text) => isAmong(choices, text)) : (operands[next++] ?? -1);
      if (choices[0] !== '*') named.push(at);
      return at !== -1 && isAmong(choices, texts[at] ?? '');
    });
    if (isFit) fits.push({ does: client.does, subject: client.subject, named });
  }
  return fits;
}

function isAmong(choices: string[], word: string): boolean {
  if (choices[0]?.startsWith('!')) return choices[0] !== `!${word}` && !choices.includes(word);
  return choices.some((one) => (one.endsWith('*') ? word.startsWith(one.slice(0, -1)) : one === word));
}

/** The row of a function, by its name from the module down. `isExact` is false for one that only lies in a row's module. */
export function clientOfCall(name: string): (Client & { isExact: boolean }) | undefined {
  const parts = name.split('.');
  for (let count = parts.length; count > 0; count--) {
    const client = byCall.get(parts.slice(0, count).join('.'));
    if (client) return { ...client, isExact: count === parts.length };
  }
  const method = parts.length > 1 ? byCall.get(`.${parts.at(-1)}`) : undefined;
  return method && { ...method, isExact: true };
}

/** Code that calls a row's function has to spell one of these. What only touches files is told by its paths. */
export const CALL_WORDS = [...byCall]
  .filter(([, { does }]) => !/^(reads|writes|copies|deletes|decodes)$/.test(does))
  .map(([call]) => {
    const parts = call.split('.').filter((part) => /\w/.test(part));
    const isCommonModule = /^(os|asyncio|google|datasets|github|Bio)$/.test(parts[0] ?? '');
    return (isCommonModule ? parts[1] : parts[0])?.replace('@', '') ?? '';
  });
