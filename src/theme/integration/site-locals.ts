import site from 'virtual:skillsite/site';
import { Addresses } from '../../publish/addresses.ts';

const { frame } = site;

/** What the theme's components read from `Astro.locals`, on any page. */
export const siteLocals = { frame, addresses: new Addresses({ ...frame, site: frame.origin }) };
