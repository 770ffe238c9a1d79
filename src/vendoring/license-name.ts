import type { Files } from '../model/memory-files.ts';
import { isLicenseFile } from '../pins/layout.ts';

/** The GPL's text does not say whether later versions apply, so it gets the bare number. */
const SIGNS: [id: string, sign: RegExp][] = [
  ['Apache-2.0', /^.{0,200}Apache License,? Version 2\.0/i],
  ['AGPL-3.0', /^.{0,200}GNU AFFERO GENERAL PUBLIC LICENSE Version 3/],
  ['LGPL-3.0', /^.{0,200}GNU LESSER GENERAL PUBLIC LICENSE Version 3/],
  ['GPL-3.0', /^.{0,200}GNU GENERAL PUBLIC LICENSE Version 3/],
  ['GPL-2.0', /^.{0,200}GNU GENERAL PUBLIC LICENSE Version 2/],
  ['MPL-2.0', /^Mozilla Public License,? Version 2\.0/i],
  ['CC0-1.0', /^.{0,200}CC0 1\.0 Universal/],
  ['CC-BY-4.0', /^(Creative Commons )?Attribution 4\.0 International/],
  ['CC-BY-SA-4.0', /^(Creative Commons )?Attribution-ShareAlike 4\.0 International/],
  ['Unlicense', /^This is free and unencumbered software/],
  ['MIT', /^(# )?(The )?MIT Licen[cs]e\b/i],
  ['ISC', /^(# )?ISC Licen[cs]e\b/i],
  ['BSD-3-Clause', /^(# )?BSD 3-Clause Licen[cs]e\b/i],
  ['BSD-2-Clause', /^(# )?BSD 2-Clause Licen[cs]e\b/i],
];

/** The id that every one of the licence files goes by, judged from its title. */
export function licenseName(licenses: Files): string | undefined {
  const ids = [...licenses]
    .filter(([path]) => isLicenseFile(path))
    .map(([, { bytes }]) => new TextDecoder().decode(bytes.subarray(0, 2000)).replace(/\s+/g, ' ').trim())
    .map((text) => SIGNS.find(([, sign]) => sign.test(text))?.[0]);
  return new Set(ids).size === 1 ? ids[0] : undefined;
}
