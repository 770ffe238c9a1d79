import { z } from 'zod';
import { isValidName, QUALIFIER_MARK } from './skill-name.ts';

/** An old name becomes an address of the site, so it is held to the rule for names. */
export const retiredName = z
  .string()
  .trim()
  .refine(
    (slug) => slug.split(QUALIFIER_MARK).every(isValidName),
    'expected a skill\'s name, such as "deploy"',
  );

const orNone = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional());

/** A row of `retired.json`, which may be a bare name. */
export const retiredRow = z.preprocess(
  (row) => (typeof row === 'string' ? { name: row } : row),
  z.object({ name: retiredName, replacedBy: orNone(retiredName), reason: orNone(z.string().trim()) }),
);

export const retiredFileSchema = z.object({ retired: z.array(retiredRow) });
