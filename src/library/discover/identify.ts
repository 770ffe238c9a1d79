import { posix } from 'node:path';
import type { MarkdownDocument } from '../../model/document.ts';
import { isValidName, toValidName } from '../../model/skill-name.ts';
import type { SkillPlace } from './discovery.ts';

/** A loose file is a skill if it has a description. One that cannot be read may have, so it is kept and reported. */
export function isSkill({ oneFile }: Pick<SkillPlace, 'oneFile'>, document: MarkdownDocument): boolean {
  if (!oneFile) return true;
  const { text, frontmatter } = document;
  if (frontmatter.fields.has('description') || (text === '' && document.problem)) return true;
  const isBroken = document.problem ?? frontmatter.problems.find(({ kind }) => kind !== 'missing');
  return isBroken !== undefined && /^\s*description\s*[:=]/m.test(text.slice(0, 2000));
}

/** A plugin may be one skill, whose folder is then the plugin's. */
const VENDORED_PLUGIN = /^(upstream\/[^/]+\/[^/]+)\.plugin$/;

/** The name of the skill's folder, or of its one file without `.md`. */
export function folderNameOf({ location, oneFile }: SkillPlace, topName: string): string {
  const name = location === '.' ? topName : posix.basename(location.replace(VENDORED_PLUGIN, '$1'));
  return oneFile ? name.replace(/\.md$/i, '') : name;
}

export function nameOf({ frontmatter }: MarkdownDocument, folderName: string): string {
  const declared = frontmatter.fields.get('name')?.value;
  const name = typeof declared === 'string' ? declared.trim().normalize('NFKC') : '';
  return isValidName(name) ? name : toValidName(folderName);
}
