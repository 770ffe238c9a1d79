type Texts = readonly string[];

/** The type of a frontmatter key's value, or the words that it may be. */
export type KeyType = 'text' | 'boolean' | 'list' | 'map' | Texts;
export type PluginPart = 'hooks' | 'mcpServers' | 'lspServers' | 'monitors';

export interface AgentFolders {
  /** Where it reads skills, from the project's top. Of two skills with one name, the earlier folder's wins. */
  project: Texts;
  /** The same for every project. `~` is the home folder, and `${NAME:-default}` a setting that moves it. */
  user: Texts;
  /** It also reads `project` in each folder from the current one up to the repository's top. */
  readsParents?: boolean;
  /** It also finds skills in folders that are not skills, and not only directly in its own. */
  readsDeeper?: boolean;
  /** Whose skill wins a name. Unset where the agent lists both, or does not say. */
  precedence?: readonly ('project' | 'user')[];
  /** `install` writes to its first folder, although it reads `.agents/skills` too. */
  installsInOwn?: boolean;
}

export interface Budget {
  limit: number;
  unit: 'tokens' | 'characters';
  when: string;
}

export interface AgentRow {
  /** How a sentence about it opens. */
  label: string;
  /** A shorter name for `--agent`. */
  alias?: string;
  /** Its name for `--target`, if there are rules for it. */
  target?: string;
  folders?: AgentFolders;
  /** The frontmatter keys that it reads beyond the spec's. */
  keys?: Record<string, KeyType>;
  /** The variables that it replaces. `pluginFolder` and `onlyInPlugins` stay as typed outside a plugin. */
  variables?: Partial<Record<'skillFolder' | 'pluginFolder' | 'inAnySkill' | 'onlyInPlugins', Texts>>;
  /** How much room the list of all skills gets. The usual case comes first. */
  budgets?: readonly Budget[];
  /** It cuts a skill's description and `when_to_use` after so many characters. */
  longestEntry?: number;
  rejects?: readonly ('other-keys' | 'non-ascii-names')[];
  plugins?: {
    format: string;
    /** From the library's top. */
    marketplace: string;
    /** From a plugin's folder. */
    manifests: Texts;
    /** What its own parts are kept under in the Agent Plugins layout: a folder, or a key of `extensions`. */
    namespace?: string;
    /** The files that it reads though no manifest names them, beyond those that every agent does. */
    parts: Partial<Record<PluginPart, Texts>>;
    /** Unset when it has no command that adds a marketplace. */
    client?: { where: string; command: string; verb: string };
  };
}
