/** What a command keeps in a folder, and where. */
export interface StoreLayout {
  /** The command's name in messages, such as `vendor`. */
  command: string;
  /** What the user runs to finish an interrupted run over a later edit. */
  forceCommand: string;
  /** Inside the folder, so that what is staged there can be renamed into place. */
  workFolder: string;
  /** A file in the work folder that outlasts the run, and is never committed. */
  receipt?: string;
  /** Folders that may lie outside, or on another disk. What goes into one is staged inside it. */
  outposts?: string[];
  /** Whether the command may replace or remove this location. */
  owns(location: string): boolean;
}
