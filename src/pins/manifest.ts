import { z } from 'zod';
import { parseJsonFile } from '../files/json-file.ts';
import { isSafePath } from '../files/safe-path.ts';
import { SkillsiteError } from '../model/errors.ts';
import type { UpstreamSource } from '../model/skill.ts';
import { closest, slugify } from '../model/text.ts';
import { readAddress, withoutCredentials } from './credentials.ts';
import { MANIFEST_FILE } from './layout.ts';

const text = z.string().trim().min(1, 'expected some text');
const gitArgument = text.refine((value) => !value.startsWith('-'), 'must not begin with a dash');
const lowerCase = z.string().trim().toLowerCase();

export const isCommit = (ref: string) => /^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(ref);

/** It names a folder, which lies beside patches and is typed as an argument. */
export function isSkillFolderName(name: string): boolean {
  return isSafePath(name) && !/\/|\.patch$|^(-|node_modules$)/i.test(name);
}

export const skillFolderName = text.refine(
  isSkillFolderName,
  `expected a skill's name, such as "pdf"; the folder that holds it goes in "path"`,
);

export const folderInSource = text
  .transform((path) => path.replace(/^\.?\/|\/$/g, '') || '.')
  .refine(
    (path) => path === '.' || isSafePath(path),
    'expected a folder inside the source, such as "skills"',
  );

const sourceFields = z.looseObject({
  name: text
    .transform(withoutCredentials)
    .refine((name) => slugify(name) !== '', 'expected a name with a letter or digit in it'),
  repo: gitArgument.optional(),
  ref: lowerCase.refine(isCommit, 'expected a full commit; a branch or tag goes in "track"').optional(),
  track: gitArgument.optional(),
  url: text.regex(/^https?:\/\//i, 'expected an address that starts with https://').optional(),
  digest: lowerCase.regex(/^sha256:[0-9a-f]{64}$/, 'expected "sha256:" and 64 hex digits').optional(),
  path: folderInSource.optional(),
  license: text.optional(),
  /** Released manifests may use this key for anything. */
  owner: text.optional().catch(undefined),
  /** Takes every public skill and plugin, apart from `except`. */
  follow: z.boolean().default(false),
  except: z.array(text).default([]),
  skills: z.array(skillFolderName).optional(),
  wholePlugins: z.array(text).default([]),
  /** The plugin to take a skill from, for each name that several plugins have. */
  plugins: z.record(z.string(), text).optional().catch(undefined),
});

const source = sourceFields.transform((fields, context) => {
  const { name, repo, ref, track, url, digest, path, owner, license, follow, except, skills, wholePlugins } =
    fields;
  if (!skills && !follow && wholePlugins.length === 0)
    context.addIssue({
      code: 'custom',
      path: ['skills'],
      message: 'expected a list of skills, or else "follow": true',
    });
  const shared = {
    name,
    slug: slugify(name),
    path,
    owner,
    license,
    follow,
    except,
    skills: [...new Set(skills)],
    wholePlugins: [...new Set(wholePlugins)],
    ...(fields.plugins && { plugins: fields.plugins }),
  };
  if (repo && ref && !url) return { ...shared, kind: 'git' as const, ...readAddress(repo), pin: ref, track };
  if (url && digest && !repo) return { ...shared, kind: 'url' as const, ...readAddress(url), pin: digest };

  const missing = url ? 'digest' : repo ? 'ref' : 'repo';
  const typed = closest(missing, Object.keys(fields));
  const message =
    repo && url
      ? 'a source has "repo" or "url", not both'
      : `a source needs "repo" and "ref", or "url" and "digest"${typed ? `. Is "${typed}" meant to be "${missing}"?` : ''}`;
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
});

const manifestSchema = z.looseObject({ sources: z.array(source) }).transform(({ sources }, context) => {
  const slugs = sources.map(({ slug }) => slug);
  for (const [index, slug] of slugs.entries()) {
    if (slugs.indexOf(slug) === index) continue;
    const message = `another source already has the folder "${slug}"; give this one a different name`;
    context.addIssue({ code: 'custom', path: ['sources', index, 'name'], message });
  }
  return sources;
});

/** One entry of `upstream.json`. */
export type PinnedSource = z.output<typeof source>;

export function parseManifest(bytes: Uint8Array): PinnedSource[] {
  return parseJsonFile(MANIFEST_FILE, bytes, manifestSchema);
}

/** A folder of a source, as the manifest would hold it. */
export function parseFolder(path: string): string {
  const { data } = folderInSource.safeParse(path);
  if (data !== undefined) return data;
  throw new SkillsiteError(`"${path}" is not a folder inside the source.`, 'Give one such as "skills".');
}

export function describeSource(source: PinnedSource): UpstreamSource {
  return {
    name: source.name,
    slug: source.slug,
    origin: source.address,
    pin: source.pin,
    ...(source.kind === 'git' && source.track && { track: source.track }),
    ...(source.owner && { owner: source.owner }),
    license: source.license,
    licenseFiles: [],
    coverage: {},
    skills: source.skills,
  };
}

export function shortPin(pin: string): string {
  return pin.slice(0, pin.indexOf(':') + 13);
}
