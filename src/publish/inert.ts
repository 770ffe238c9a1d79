const kinds = {
  prose: 'md markdown mdx mdc txt text rst adoc tex log diff patch',
  data: 'json jsonc jsonl ndjson ipynb yaml yml toml ini cfg csv tsv sql graphql proto tf bicep',
  source: 'py sh bash zsh ps1 psm1 bat cmd rb go rs java kt swift c h cpp cs ts tsx lua r',
  media: 'png jpg jpeg gif webp avif ico mp3 wav mp4 webm ttf otf woff woff2',
  documents: 'pdf docx xlsx pptx zip',
};
const INERT = new Set(Object.values(kinds).flatMap((extensions) => extensions.split(' ')));

/** Apache honours every extension of a name, so `page.html.md` and `run.php.txt` are live there. */
const ACTIVE_INNER_EXTENSION = /\.([sxp]?html?|xht|svgz?|xml|xslt?|php\d?|phar|cgi|pl|var)\./i;

/** Whether a static host can serve a file of this name without its content running on the site's origin. */
export function isInert(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const dot = name.lastIndexOf('.');
  return dot > 0 && INERT.has(name.slice(dot + 1).toLowerCase()) && !ACTIVE_INNER_EXTENSION.test(name);
}
