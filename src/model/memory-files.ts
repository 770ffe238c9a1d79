export interface MemoryFile {
  bytes: Uint8Array;
  executable: boolean;
}

/** The files of a folder, by their paths from it. */
export type Files = Map<string, MemoryFile>;
