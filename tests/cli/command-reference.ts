const INTRO = `<!-- Made from --help. To rewrite it: npm test -- tests/cli/help.test.ts --update -->

# Commands

Every command takes \`--library <dir>\`, the library's folder, which is the current one by default. \`--help\` prints what this page says. Results go to stdout, and progress to stderr.

| Exit code | Meaning |
|---|---|
| 0 | Passed |
| 1 | There are findings |
| 2 | Could not run |`;

/** Keeps a placeholder such as <name> from being read as HTML. */
const prose = (text) => text.replace(/`[^`]*`|[<*]/g, (found) => (found.length > 1 ? found : `\\${found}`));
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (titles, rows) => rows.length > 0 && [row(titles), '|---|---|', ...rows.map(row)].join('\n');
const fenced = (language, lines) => ['```' + language, ...lines, '```'].join('\n');
const terms = (items) => items.map(([term, description]) => [`\`${term}\``, prose(description)]);

function section(help) {
  const options = help.options.filter(([term]) => !/--(help|version|library)\b/.test(term));
  return [
    `${help.name.includes(' ') ? '###' : '##'} ${help.name}`,
    prose(help.description),
    fenced('text', [help.usage]),
    table(['Argument', 'Meaning'], terms(help.arguments)),
    table(['Option', 'Meaning'], terms(options)),
    ...help.notes.map((note) => (/^ /m.test(note) ? fenced('text', [note]) : prose(note))),
    fenced('sh', help.examples),
  ];
}

/** The text of docs/commands.md, from the result of `readHelp`. */
export function commandReference(helps) {
  const commands = helps.filter(({ name }) => name);
  const contents = commands.map(({ name, description }) => [
    `[\`${name}\`](#${name.replaceAll(' ', '-')})`,
    prose(description),
  ]);
  const blocks = [INTRO, table(['Command', 'Job'], contents), ...commands.flatMap(section)];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
