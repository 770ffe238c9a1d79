import { readHelp } from '../../support/help.ts';

function optionFacts(command, [term, description]) {
  const flags = term.match(/(?<![\w<[])--?[a-z][\w-]*/gi);
  const value = /[<[]/.test(term) ? ' <value>' : '';
  const choices = /\(choices: (.*?)(, default: .*)?\)/.exec(description)?.[1].split(', ') ?? [];
  const fallback = /default: ("[^"]*"|\d+)\)/.exec(description)?.[1];
  return flags.flatMap((flag) => [
    `${command} ${flag}${value}`,
    ...choices.map((choice) => `${command} ${flag} ${choice}`),
    ...(fallback ? [`${command} ${flag} is ${fallback} by default`] : []),
  ]);
}

function argumentFacts(command, usage) {
  const places = usage.match(/[<[].*?[>\]]/g).filter((place) => !/^\[(options|command)]$/.test(place));
  const required = places.filter((place) => place.startsWith('<')).length;
  return [
    ...[0, 1, 2]
      .filter((count) => count >= required)
      .map((count) => `${command} needs at most ${count} arguments`),
    ...places.map((_, index) => `${command} takes argument ${index + 1}`),
    ...(places.at(-1)?.includes('...') ? [`${command} takes any number of arguments`] : []),
  ];
}

export async function commands() {
  return (await readHelp()).flatMap(({ name, usage, options }) => {
    const command = `skillsite ${name}`.trim();
    return [
      command,
      ...argumentFacts(command, usage),
      ...options.flatMap((option) => optionFacts(command, option)),
    ];
  });
}
