import { InvalidArgumentError, Option } from 'commander';

export const offlineOption = () => new Option('--offline', 'never use the network');

export const timeoutOption = () =>
  new Option('--timeout <seconds>', 'how long to wait when a download receives nothing')
    .argParser(parseSeconds)
    .default(30);

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= 3600))
    throw new InvalidArgumentError('Expected a number of seconds, at most 3600.');
  return seconds;
}
