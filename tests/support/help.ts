import { repositoryRoot, skillsite } from './command.ts';

const LISTS = /^(Arguments|Options|Global Options|Commands):\n/;
const unwrap = (text) => text.replace(/\s+/g, ' ').trim();

/** The `[term, description]` pairs of a list such as "Options:". */
function itemsOf(block = '') {
  return block
    .split(/\n {2}(?=\S)/)
    .slice(1)
    .map((item) => {
      const [term, ...description] = item.split(/\s{2,}/);
      return [term, unwrap(description.join(' '))];
    });
}

/** What the real `--help` says of the command at `path`, and then of each command beneath it. */
export async function readHelp(path = []) {
  const { status, stdout, stderr } = await skillsite(repositoryRoot, [...path, '--help']);
  if (status !== 0) throw new Error(stderr);
  const [usage, description, ...blocks] = stdout.trim().split('\n\n');
  const list = (title) => itemsOf(blocks.find((block) => block.startsWith(`${title}:\n`)));
  const examples = blocks.find((block) => /^Examples?:\n/.test(block));
  const help = {
    name: path.join(' '),
    usage: usage.replace('Usage: ', ''),
    description: unwrap(description),
    arguments: list('Arguments'),
    options: [...list('Options'), ...list('Global Options')],
    examples: (examples ?? '').split(/\n +/).slice(1),
    notes: blocks.filter((block) => block !== examples && !LISTS.test(block)),
    subcommands: list('Commands')
      .map(([term]) => term.split(/[ |]/)[0])
      .filter((name) => name !== 'help'),
  };
  const all = [help];
  for (const name of help.subcommands) all.push(...(await readHelp([...path, name])));
  return all;
}

/** The subcommands, flags and flag values of a `skillsite …` line that `--help` does not know. */
export function unknownParts(line, helps) {
  const [, ...words] = line.split(/ [|>#&]/)[0].match(/"[^"]*"|'[^']*'|\S+/g);
  let [help] = helps;
  while (help.subcommands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const name = `${help.name} ${words.shift()}`.trim();
    help = helps.find((other) => other.name === name);
    if (!help) return [name];
  }
  return words.flatMap((word, at) => {
    if (!/^--?[a-z]/i.test(word)) return [];
    const option = help.options.find(([term]) => term.split(/,? /).includes(word));
    if (!option) return [word];
    const choices = /\(choices: (.*)\)/.exec(option[1])?.[1];
    const value = words[at + 1];
    return choices && value && !choices.includes(`"${value}"`) ? [`${word} ${value}`] : [];
  });
}
