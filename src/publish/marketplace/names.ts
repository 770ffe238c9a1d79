import {
  isInstallableName,
  isReservedMarketplaceName,
  isReservedPluginName,
} from '../../model/plugin-name.ts';
import { slugify } from '../../model/text.ts';

const RESERVED_WORD = /^(claude|anthropics?)$/;

function asciiSlug(text: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return slugify(unaccented.replace(/[^a-z\d]/gi, '-').slice(0, 64));
}

/** The nearest name that Claude Code accepts for a plugin of anyone's marketplace. */
export function installableName(name: string): string {
  const slug = /^[a-z\d][a-z\d._-]{0,63}$/.test(name) ? name : asciiSlug(name);
  if (!isReservedPluginName(slug)) return slug || 'skills';
  const words = slugify(slug.replace(/^cc-plugin-/, '')).split('-');
  const plain = words.filter((word) => !RESERVED_WORD.test(word)).join('-');
  return plain === '' || isReservedPluginName(plain) ? 'skills' : plain;
}

/** The first of the candidates that can name a marketplace. */
export function marketplaceName(candidates: (string | undefined)[]): string {
  const names = candidates.map((candidate) => asciiSlug(candidate ?? ''));
  return names.find((name) => isInstallableName(name) && !isReservedMarketplaceName(name)) ?? 'skill-library';
}
