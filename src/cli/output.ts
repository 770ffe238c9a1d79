import { createColors } from 'picocolors';
import { codeOf, messageOf, SkillsiteError } from '../model/errors.ts';
import { printable } from '../model/text.ts';

/** Colour only for a terminal, so that a piped report holds no escape codes. */
export function colorsFor(stream: NodeJS.WriteStream) {
  return createColors(!process.env.NO_COLOR && (stream.isTTY || Boolean(Number(process.env.FORCE_COLOR))));
}

/** A result, for stdout. The caller makes library text `printable`. */
export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJson(document: unknown): void {
  print(JSON.stringify(document, null, 2));
}

/** Progress or advice, for stderr. */
export function tell(text: string): void {
  // A line that starts with `::` is a command to GitHub Actions.
  process.stderr.write(`${printable(text).replace(/^(\s*):(?=:)/gm, '$1\\u003a')}\n`);
}

const systemHints: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space and run the command again.',
  EDQUOT: 'The disk quota is used up. Free some space and run the command again.',
  EACCES: 'Check the permissions of that path.',
  EPERM: 'Check the permissions of that path.',
  EROFS: 'That disk is read-only. Choose another place.',
};

export function printFailure(error: unknown): void {
  const hint = error instanceof SkillsiteError ? error.hint : systemHints[codeOf(error) ?? ''];
  tell(
    `error: ${messageOf(error)}\n  ${hint ?? 'Run again with SKILLSITE_DEBUG=1 to see where this arose.'}`,
  );
  if (process.env.SKILLSITE_DEBUG) console.error(error);
}

/**
 * A failed write never stops a command halfway. A reader such as `head` may close the pipe early, which is no
 * fault, so the exit code is the command's own. Any other failure loses the result, so the exit code is 2.
 */
export function watchOutput(): void {
  let hasFailed = false;
  process.stdout.on('error', (error) => {
    const code = codeOf(error) ?? '';
    if (code === 'EPIPE' || hasFailed) return;
    hasFailed = true;
    const hint = systemHints[code] ?? 'Check the file or program that the output is sent to.';
    printFailure(new SkillsiteError(`The output could not be written: ${messageOf(error)}`, hint));
    process.once('exit', () => (process.exitCode = 2));
  });
  // There is nowhere left to report this.
  process.stderr.on('error', () => undefined);
}
