import { z } from 'zod';
import { houseKeys } from './house-schema.ts';
import { isReservedMarketplaceName } from './plugin-name.ts';
import { PRESETS, SKELETON_SECTIONS } from './presets.ts';
import { retiredName } from './retired-schema.ts';
import { topicsSchema } from './topics-schema.ts';

const text = z.string().trim().min(1);
const patterns = z.array(text);
/** An address that is pasted from `git remote -v` may hold a token, and every page would show it. */
const withoutLogin = (address: string) => address.replace(/^(https?:\/\/)[^/?#]*@/i, '$1');
const webAddress = z
  .url({
    protocol: /^https?$/,
    error: 'expected a full address such as "https://example.com"',
  })
  .overwrite(withoutLogin);
const insideLibrary = text.refine(
  (path) => !/^([/\\]|[a-z]:)/i.test(path) && !path.split(/[/\\]/).includes('..'),
  'expected a path inside the library',
);
const severities = z.record(z.string(), z.enum(['error', 'warning', 'off']));

const collection = z.strictObject({
  title: text.optional().describe('Shown in place of its name.'),
  description: text.optional().describe('What the set is for.'),
  include: patterns
    .optional()
    .describe('Globs of skill names or paths. Without this key and "tags", every skill.'),
  tags: z.array(text).optional().describe('Skills with any of these tags are included too.'),
  exclude: patterns.default([]).describe('Globs of skill names or paths to leave out.'),
  budget: z.int().positive().optional().describe('The most tokens that its catalog entries may cost.'),
});

const navLink = z.strictObject({
  label: text.describe('The words of the link.'),
  href: text
    .refine(
      (href) => (/^(https?:\/\/|mailto:)/.test(href) ? URL.canParse(href) : /^(\/(?!\/)|\.\.\/)/.test(href)),
      'expected a path such as "/guides/onboarding/", or a full address such as "https://example.com"',
    )
    .overwrite(withoutLogin)
    .describe("A path from the site's top, or a full address."),
});

export const configSchema = z.strictObject({
  $schema: z.string().optional().describe('Lets an editor check and complete this file.'),
  title: text.optional().describe('The name of the site.'),
  description: text.optional().describe('One sentence for the home page and link previews.'),
  logo: insideLibrary.optional().describe('A PNG, JPEG, WebP, GIF or SVG in the library, for the header.'),
  logoDark: insideLibrary.optional().describe('The logo to show in the dark theme.'),
  customCss: z
    .array(insideLibrary)
    .optional()
    .describe('Stylesheets in the library, loaded after the theme.'),
  nav: z.array(navLink).optional().describe('More links for the header.'),
  accent: z
    .string()
    .regex(/^#([0-9a-f]{3}|[0-9a-f]{6})$/i, 'expected a colour such as "#0f766e"')
    .optional()
    .describe('The accent colour. Its lightness is adjusted to stay readable in both themes.'),
  site: webAddress.optional().describe('Where the site is served. Turns on the sitemap and canonical tags.'),
  base: text.optional().describe('The path that the site is served under, such as "/org/repo/".'),
  repository: webAddress.optional().describe("The repository's web page, for edit and source links."),
  branch: text.optional().describe('The branch that those links point at.'),
  preset: z.enum(PRESETS).default('skeleton').describe('"spec" drops the house skeleton.'),
  skeleton: z
    .strictObject({
      sections: z.array(text).default(SKELETON_SECTIONS).describe('The required sections, in order.'),
      recommended: z
        .array(text)
        .optional()
        .describe('Those of the sections whose absence is only a warning.'),
      aliases: z.record(text, z.array(text)).default({}).describe('More headings that count as a section.'),
    })
    .refine(({ sections, recommended = [] }) => recommended.every((title) => sections.includes(title)), {
      path: ['recommended'],
      error: 'expected only titles that "sections" lists',
    })
    .prefault({})
    .describe('The sections that the skeleton preset requires.'),
  ...houseKeys,
  rules: severities.default({}).describe('A severity for any rule id.'),
  overrides: z
    .array(
      z.strictObject({
        paths: patterns.min(1).describe('Globs of files or folders.'),
        rules: severities.describe('Severities for those paths.'),
      }),
    )
    .default([])
    .describe('Severities by path. A later entry wins.'),
  roots: z.array(insideLibrary).min(1).optional().describe('Folders that hold skills. A later one wins.'),
  exclude: patterns.default([]).describe('Files and folders to leave out, written as in a .gitignore.'),
  publish: patterns.optional().describe('Globs of further files that a plugin may publish.'),
  collections: z
    .record(z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'expected a name such as "front-end"'), collection)
    .default({})
    .describe('Named sets of skills, each with a page and an install address.'),
  topics: topicsSchema,
  search: z
    .strictObject({
      model: text
        .optional()
        .describe('A sentence model on Hugging Face, such as "Xenova/all-MiniLM-L6-v2", or its folder.'),
    })
    .optional()
    .describe('With a model, search and routing tests match by meaning as well as by words.'),
  retired: z
    .record(
      retiredName,
      z.strictObject({
        replacedBy: retiredName.optional().describe('The skill that takes its place.'),
        reason: text.optional().describe('Why it was retired.'),
      }),
    )
    .optional()
    .describe('The old names of skills that were renamed or removed.'),
  history: z
    .union(
      [z.boolean(), z.strictObject({ changes: z.int().positive() })],
      'expected true, false, or a count such as { "changes": 500 }',
    )
    .optional()
    .describe('Publishes the newest changes from git, with a page for each skill and a feed.'),
  marketplace: z
    .strictObject({
      name: z
        .string()
        .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'expected a name such as "acme-tools"')
        .refine((name) => !isReservedMarketplaceName(name), 'Claude Code reserves this name')
        .optional()
        .describe('What users type after the @ in "/plugin install".'),
      owner: z
        .union(
          [
            text.transform((name) => ({ name })),
            z.strictObject({ name: text, email: text.optional(), url: webAddress.optional() }),
          ],
          'expected a name, or an object such as { "name": "Acme", "email": "team@example.com" }',
        )
        .optional()
        .describe('Who maintains it: a name, or an object with name, email and url.'),
    })
    .optional()
    .describe('The name and owner of the marketplace that the site publishes.'),
  legacyIndex: z.boolean().default(false).describe('Also publish the 0.1.0 discovery index.'),
});
