import { KEY_RULE } from '../library/published/keys.ts';
import { publishedLibrary } from '../library/published/published-library.ts';
import type { Preset } from '../model/config.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import type { Finding } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import { diagnosticOf } from '../validate/diagnostic.ts';
import { findingsIn } from '../validate/validate.ts';
import type { Transform } from './documents/render-document.ts';

export interface SiteOptions {
  /** The library's folder. */
  library: string;
  /** These three outrank the library's config. */
  preset?: Preset;
  site?: string;
  base?: string;
  /** Compiles `guides/*.mdx`, which runs the code in them. */
  mdx?: boolean;
  /** Where links to the catalog go. Default: the home page. */
  catalogAddress?: string;
  /** An Astro project's remark plugins. */
  transform?: Transform;
}

export interface CheckedLibrary {
  library: Library;
  findings: Finding[];
  /** The same findings, in words. */
  diagnostics: Diagnostic[];
}

export function check(library: Library, options: SiteOptions): CheckedLibrary {
  // The site would lack that file, so the build must not pass.
  const withholds = ({ rule, location }: Finding) =>
    rule === KEY_RULE && publishedLibrary(library).leftOut().keys.includes(location);
  const findings = findingsIn(library, { preset: options.preset }).map((finding): Finding =>
    withholds(finding) ? { ...finding, severity: 'error' } : finding,
  );
  return { library, findings, diagnostics: findings.map(diagnosticOf) };
}
