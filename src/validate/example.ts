import { CONFIG_FILE } from '../model/config.ts';

export type ExampleFile =
  | string
  /** Content that is too long to show, or is not text. */
  | { described: string; content(): string | Uint8Array }
  | { linkTo: string }
  | { special: 'a named pipe' };

/** A tiny library. */
export interface Example {
  files: Record<string, ExampleFile>;
  /** Its files at the commit given to `--since`. */
  before?: Record<string, ExampleFile>;
  /** The files are a project's, which is checked with `--installed`. */
  installed?: boolean;
}

const ENTRY = 'skills/deploy/SKILL.md';
export const DESCRIPTION =
  'Ships a release to production. Use when asked to deploy, release or roll back a service.';

export function skillFile(fields: Record<string, string | undefined> = {}, body = ''): string {
  const lines = Object.entries({ name: 'deploy', description: DESCRIPTION, ...fields })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}: ${value}`.replace(/ $/m, ''));
  return `---\n${lines.join('\n')}\n---\n${body && `\n${body}\n`}`;
}

export function withEntry(entry: ExampleFile, files: Example['files'] = {}): Example {
  return { files: { [ENTRY]: entry, ...files } };
}

export function withFields(fields: Record<string, string | undefined>, files?: Example['files']): Example {
  return withEntry(skillFile(fields), files);
}

export function withBody(body: string, files?: Example['files']): Example {
  return withEntry(skillFile({}, body), files);
}

export function withFiles(files: Example['files']): Example {
  return withEntry(skillFile(), files);
}

export function configFile(config: object): Example['files'] {
  return { [CONFIG_FILE]: `${JSON.stringify(config, null, 2)}\n` };
}

export function withConfig(config: object, files?: Example['files']): Example {
  return withFiles({ ...configFile(config), ...files });
}

export function withDescriptionOf(length: number): Example {
  return withEntry({
    described: `a description of ${length} characters`,
    content: () => skillFile({ description: 'x'.repeat(length) }),
  });
}

export function withLongDescriptions(length: number, folder = 'skills'): Example {
  const entries = Array.from({ length }, (_, index) => {
    const content = () => skillFile({ name: `job-${index}`, description: String(index).repeat(1000) });
    return [
      `${folder}/job-${index}/SKILL.md`,
      { described: 'a description of 1,000 characters', content },
    ] as const;
  });
  return { files: Object.fromEntries(entries) };
}
