/** Such as `LICENSE`, `Licence.txt`, `COPYING.LESSER` or `LICENSE-MIT`, but not `license-checker.md`. */
export function isLicenseFile(name: string): boolean {
  return (
    /^((un)?licen[cs]e|copying)(\.(md|txt|rst|markdown|lesser))?$/i.test(name) ||
    /^((UN)?LICEN[CS]E|COPYING)[-.][^/]+$/.test(name)
  );
}

export function isNoticeFile(name: string): boolean {
  return /^NOTICE(\.md|\.txt)?$/.test(name);
}

/** Whether others may pass the work on: an `open` licence lets them, on its conditions. */
export type Standing = 'open' | 'proprietary' | 'unrecognised';

export interface LicenseName {
  /** Unset for a text that we do not know. */
  name?: string;
  standing: Standing;
}

const creativeCommons = (id: string, title: string): [string, RegExp] => [
  `CC-${id}-4.0`,
  new RegExp(`^(.{0,200}Creative Commons )?${title} 4\\.0 International`),
];

/** The GPL's text does not say whether later versions apply, so it gets the bare number. */
const SIGNS: [id: string, sign: RegExp][] = [
  ['Apache-2.0', /^.{0,200}Apache License,? Version 2\.0/i],
  ['AGPL-3.0', /^.{0,200}GNU AFFERO GENERAL PUBLIC LICENSE Version 3/i],
  ['LGPL-3.0', /^.{0,200}GNU LESSER GENERAL PUBLIC LICENSE Version 3/i],
  ['LGPL-2.1', /^.{0,200}GNU LESSER GENERAL PUBLIC LICENSE Version 2\.1/i],
  ['GPL-3.0', /^.{0,200}GNU GENERAL PUBLIC LICENSE Version 3/i],
  ['GPL-2.0', /^.{0,200}GNU GENERAL PUBLIC LICENSE Version 2/i],
  ['MPL-2.0', /^Mozilla Public License,? Version 2\.0/i],
  ['CC0-1.0', /^.{0,200}CC0 1\.0 Universal/],
  creativeCommons('BY', 'Attribution'),
  creativeCommons('BY-SA', 'Attribution-ShareAlike'),
  creativeCommons('BY-NC', 'Attribution-NonCommercial'),
  creativeCommons('BY-NC-SA', 'Attribution-NonCommercial-ShareAlike'),
  ['Unlicense', /^This is free and unencumbered software/],
  ['MIT', /^(The )?MIT Licen[cs]e\b/i],
  ['MIT-0', /^MIT No Attribution\b/i],
  ['ISC', /^ISC Licen[cs]e\b/i],
  ['BSD-3-Clause', /^BSD 3-Clause Licen[cs]e\b/i],
  ['BSD-2-Clause', /^BSD 2-Clause Licen[cs]e\b/i],
  // These are often saved without a title.
  ['MIT', /^.{0,300}Permission is hereby granted, free of charge, .{0,500}The above copyright notice/],
  ['ISC', /^.{0,300}Permission to use, copy, modify, and(\/or)? distribute .{0,99}provided that/],
  ['BSD-3-Clause', /^.{0,300}Redistribution and use in source and binary forms.{0,600}Neither the name/],
  ['BSD-2-Clause', /^.{0,300}Redistribution and use in source and binary forms.{0,600}THIS SOFTWARE IS/],
];

const RESERVED =
  /\b(proprietary|all rights reserved|confidential|unlicensed|internal( use)? only|not for (re)?distribution)\b/i;
/** A rider that takes back part of the licence whose title the text bears. */
const RIDER = /\bCommons Clause\b/i;

/** Judges a licence file by its title or opening words. */
export function nameOfText(bytes: Uint8Array): LicenseName {
  const opening = new TextDecoder()
    .decode(bytes.subarray(0, 3000))
    .replace(/[\s#*]+/g, ' ')
    .trim();
  if (RIDER.test(opening)) return { standing: 'unrecognised' };
  const name = SIGNS.find(([, sign]) => sign.test(opening))?.[0];
  if (name) return { name, standing: 'open' };
  return RESERVED.test(opening)
    ? { name: 'Proprietary', standing: 'proprietary' }
    : { standing: 'unrecognised' };
}

/** An SPDX id, or the way that people write one, such as "Apache License 2.0" or "GPLv3". */
const OPEN_ID = new RegExp(
  `^(${[
    'mit(-0)?|isc|0bsd|bsd(-[23]-clause)?|unlicense|zlib|wtfpl|public-domain|cc0(-1\\.0)?',
    '(apache|mpl|epl|eupl|ofl|artistic|(gnu-)?[al]?gpl)(-?v?\\d(\\.\\d)?)?(-only|-or-later|\\+)?',
    'cc-by(-nc)?(-sa|-nd)?(-\\d\\.\\d)?|bsl-1\\.0|blueoak-1\\.0\\.0|python-2\\.0|ms-pl|upl-1\\.0',
  ].join('|')})$`,
);

/** Judges a `license` field, which may be an SPDX expression. */
export function standingOf(stated: string): Standing {
  if (RESERVED.test(stated)) return 'proprietary';
  const isOpen = (id: string) =>
    OPEN_ID.test((id.toLowerCase().match(/[^\s,()]+/g) ?? []).filter(isPartOfId).join('-'));
  const choices = stated.split(' OR ');
  return choices.some((choice) => choice.split(' AND ').every(isOpen)) ? 'open' : 'unrecognised';
}

const isPartOfId = (word: string) => !/^(the|licen[cs]e|version)$/.test(word);
