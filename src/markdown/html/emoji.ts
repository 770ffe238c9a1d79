import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const SHORTCODE = /:(?<![A-Za-z0-9]:)([a-z0-9_+-]{1,50}):(?![A-Za-z0-9])/g;

/** `:white_check_mark:` as GitHub shows it. The table of names is loaded only for text that has such a code. */
export function withEmoji(text: string): string {
  return text.replace(SHORTCODE, (written, name: string) => {
    const { nameToEmoji } = require('gemoji') as typeof import('gemoji');
    return Object.hasOwn(nameToEmoji, name) ? (nameToEmoji[name] ?? written) : written;
  });
}
