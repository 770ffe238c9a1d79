/** A command that can be pasted into a shell. */
export function shellCommand(words: string[]): string {
  return words
    .map((word) => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

/** The command being run, as it was typed, less its `--preset`. */
export function commandWithoutPreset(): string {
  const typed = process.argv
    .slice(2)
    .filter((word, at, all) => !/^--preset\b/.test(word) && all[at - 1] !== '--preset');
  return shellCommand(['skillsite', ...typed]);
}
