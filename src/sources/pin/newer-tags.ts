const VERSION_TAG = /^(?<prefix>.*?)(?<numbers>\d{1,9}(?:\.\d{1,9})*)(?<preview>-[a-z][\w.-]*)?$/i;

function versionOf(tag: string) {
  // The shortest prefix wins, so the `1` of `v2.0.0-rc.1` is not taken for the version.
  const parts = tag.length <= 200 ? VERSION_TAG.exec(tag)?.groups : undefined;
  return parts && { tag, prefix: parts.prefix, preview: parts.preview ?? '', numbers: parts.numbers ?? '' };
}
type Version = NonNullable<ReturnType<typeof versionOf>>;

function compareVersions(left: Version, right: Version): number {
  const [ours, theirs] = [left, right].map(({ numbers }) => numbers.split('.').map(Number));
  for (let at = 0; at < Math.max(ours?.length ?? 0, theirs?.length ?? 0); at++) {
    const difference = (ours?.[at] ?? 0) - (theirs?.[at] ?? 0);
    if (difference !== 0) return difference;
  }
  if (!left.preview || !right.preview) return Number(!left.preview) - Number(!right.preview);
  return left.preview.localeCompare(right.preview, 'en', { numeric: true });
}

/**
 * The tags of the same series, such as `v*` or `docs-v*`, that come after `current`, newest first. A pre-release
 * counts only after a pre-release. Undefined when `current` is not a version.
 */
export function newerTags(current: string, tags: string[]): string[] | undefined {
  const ours = versionOf(current);
  if (!ours) return undefined;
  const series = ({ prefix = '' }: Version) => prefix.replace(/(?<![a-z])v$/i, '');
  return tags
    .flatMap((tag) => versionOf(tag) ?? [])
    .filter((other) => series(other) === series(ours) && (ours.preview || !other.preview))
    .filter((other) => compareVersions(other, ours) > 0)
    .sort((left, right) => compareVersions(right, left))
    .map(({ tag }) => tag);
}
