const KiB = 1024;
const MiB = 1024 * KiB;

/** Each is several times the largest value seen in public libraries. */
export const limits = {
  markdownBytes: 2 * MiB,
  textBytes: 2 * MiB,
  frontmatterBytes: 64 * KiB,
  manifestBytes: 8 * MiB,
  fileBytes: 50 * MiB,
  skillFiles: 10_000,
  skillBytes: 200 * MiB,
  skills: 20_000,
  archiveBytes: 256 * MiB,
  archiveEntries: 100_000,
  linkedFiles: 500_000,
  folderDepth: 32,
  containerMarkers: 100,
  inlineDelimiters: 10_000,
  treeDepth: 100,
  treeNodes: 100_000,
  tableCells: 50_000,
  listItems: 5_000,
  shownTextBytes: 256 * KiB,
} as const;
