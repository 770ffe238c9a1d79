import type { Finding } from '../model/finding.ts';
import { count, wordsFrom, type MessageOf, type MessageTable, type Words } from '../model/messages.ts';
import { formatBytes } from '../model/text.ts';

type Size = Record<'bytes' | 'most', number>;

const listing =
  (fault: string, hint: string) =>
  ({ items }: { items: string[] }) => ({ message: `${fault}: ${items.join(', ')}.`, hint });
const SMALLER = 'Use another host, or leave large files out with "exclude".';

const messages = {
  uninstallable: ({ name, reason, hint }: Record<'name' | 'reason' | 'hint', string>) => ({
    message: `The skills client cannot install ${name}, so no index lists it: ${reason}.`,
    hint,
  }),
  backslash: listing(
    'A zip cannot hold a file with a backslash in its name, so these are left out',
    'Rename those files.',
  ),
  keys: listing(
    'These files hold a real-looking key, so they are left out, and for a SKILL.md so is its skill',
    'Remove and revoke each key. If one is made up, put the comment "skillsite-disable-line secret-in-file" on its line.',
  ),
  credentials: listing(
    'These files are named like credentials or local settings, so they are left out',
    'If one is only an example, put ".example" at the end of its name.',
  ),
  untracked: listing(
    'Git does not track these files of a plugin, so they are left out',
    'Run "git add" on those that belong to it, or list them under "publish" in the config.',
  ),
  unused: listing(
    'No part of a plugin uses these files, so its page and archive leave them out',
    'If it needs one, list that under "publish" in the config.',
  ),
  rewritten: listing(
    'These files hold a login, or the value of a header or a secret, so the published copies have a variable there or nothing',
    'Write a variable such as ${API_TOKEN} in the file itself, and tell your users to set it.',
  ),
  withheld: listing(
    'These files lie in an internal skill, or are links to one or to an excluded file, so they are left out',
    'To publish one, move the file out of the internal skill or the excluded folder.',
  ),
  doubted: listing(
    'These skills may be internal, since their frontmatter cannot be read or seems to say so, and are left out',
    'Save each as UTF-8 with valid frontmatter. To keep one internal, write "internal: true" directly under "metadata".',
  ),
  'lfs-pointer': listing(
    'These files are Git LFS pointers, which are published in place of their content',
    'Run "git lfs pull", and build again. In GitHub Actions, give actions/checkout "lfs: true".',
  ),
  'executable-bit': listing(
    'The skills client drops the executable bit from the scripts of',
    'Have each skill run its scripts through an interpreter, as in "bash scripts/run.sh". The zip keeps the bit.',
  ),
  'legacy-index': listing(
    'The older index serves files loose, which is not safe for every file, so it leaves out',
    'Clients that read the current index still get these skills. For the others, remove or rename the file.',
  ),
  'marketplace-renamed': listing(
    'These names are reserved, taken or not plain ASCII, so the marketplace publishes',
    'Rename the plugin or collection, or set "marketplace": { "name": … } in the config.',
  ),
  'marketplace-unlisted': listing(
    'The marketplace lists no plugin that is over 256 MiB or is fetched by a command, so it leaves out',
    'Make the plugin smaller with "exclude", or give it a git, npm or archive source.',
  ),
  'address-taken': listing(
    'The site has its own files at these addresses, so they are left out',
    'Rename them.',
  ),
  'mdx-guide': listing('An MDX guide runs code, so these are left out', 'If you trust them, add --mdx.'),
  'mdx-guide-in-astro': listing(
    'An MDX guide runs code, so these are left out',
    'If you trust them, set mdx: true in the options of skillsite().',
  ),
  'mdx-failed': ({ location, failure }: Record<'location' | 'failure', string>) => ({
    message: `The MDX guide ${location} did not compile: ${failure}`,
    hint: 'Fix it. Until then, a build fails.',
  }),
  'nested-guide': listing(
    'A guide lies directly in guides/, so these are left out',
    'Move them up, or list them under "exclude" in the config.',
  ),
  'unparsed-guide': ({ location, message, hint }: Record<'location' | 'message' | 'hint', string>) => ({
    message: `${location}: ${message}`,
    hint,
  }),
  'many-files': ({ files, most }: Record<'files' | 'most', number>) => ({
    message: `The site has ${count(files, 'file')}, and Cloudflare Pages takes ${count(most)} on its free plan.`,
    hint: 'Use a paid plan or another host, or leave skills out with "exclude".',
  }),
  'large-file': ({ path, bytes, most }: Size & { path: string }) => ({
    message: `${path} is ${formatBytes(bytes)}, and Cloudflare Pages takes no file over ${formatBytes(most)}.`,
    hint: SMALLER,
  }),
  'large-site': ({ bytes }: { bytes: number }) => ({
    message: `The site is ${formatBytes(bytes)}, and GitHub Pages takes 1 GB.`,
    hint: SMALLER,
  }),
} satisfies MessageTable;

type SiteMessage = MessageOf<typeof messages>;
type ListMessage = Extract<SiteMessage, { values: { items: string[] } }>;

/** A finding about the built site that its owner would not otherwise learn. It never stops a build. */
export function siteWarning(message: SiteMessage, location = '.'): Finding {
  return { rule: 'site', severity: 'warning', ...message, location, line: 1, column: 1 };
}

/** One warning for all the items, or none if there are none. */
export function warnOf(messageId: ListMessage['messageId'], items: string[]): Finding[] {
  return items.length > 0 ? [siteWarning({ messageId, values: { items } })] : [];
}

export function warningWords(warning: Finding): Words {
  return wordsFrom(messages, warning);
}
