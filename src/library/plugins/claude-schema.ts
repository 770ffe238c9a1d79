// What Claude Code loads. tests/validate/client-agreement.slow.test.ts has the client itself confirm it.
import {
  anything,
  boolean,
  either,
  filledText,
  listOf,
  mapOf,
  NO_OTHERS,
  number,
  object,
  oneOf,
  positive,
  tagged,
  text,
  textThat,
  url,
  type Shape,
} from './shapes.ts';

const texts = listOf(text, 'texts');
const paths = either('paths', text, texts);
const anyObject = object({});
const person = { ...object({ name: filledText }, { email: text, url: text }), name: 'person' } as const;
const pathsOr = (inline: Shape) =>
  either('paths-or-object', text, inline, listOf(either('source', text, inline)));

const EVERY_HOOK = { timeout: positive, if: text, statusMessage: text, once: boolean };
const hook = tagged('type', {
  command: object(
    { command: text },
    { ...EVERY_HOOK, args: texts, async: boolean, asyncRewake: boolean, shell: oneOf('bash', 'powershell') },
  ),
  prompt: object({ prompt: text }, { ...EVERY_HOOK, model: text, continueOnBlock: boolean }),
  agent: object({ prompt: text }, { ...EVERY_HOOK, model: text }),
  http: object({ url }, { ...EVERY_HOOK, headers: mapOf(text), allowedEnvVars: texts }),
  mcp_tool: object({ server: text, tool: text }, { ...EVERY_HOOK, input: anyObject }),
});

export const HOOK_EVENTS = `
  PreToolUse PostToolUse PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied UserPromptSubmit
  UserPromptExpansion Setup SessionStart SessionEnd Stop StopFailure SubagentStart SubagentStop PreCompact PostCompact
  PreModelSwitch PostModelSwitch Notification MessageDisplay TeammateIdle TaskCreated TaskCompleted Elicitation
  ElicitationResult ConfigChange InstructionsLoaded WorktreeCreate WorktreeRemove CwdChanged FileChanged DirectoryAdded`
  .trim()
  .split(/\s+/);

const groups = listOf(object({ hooks: listOf(hook) }, { matcher: text }));
const HOOKS = object({}, Object.fromEntries(HOOK_EVENTS.map((event) => [event, groups])), NO_OTHERS);

const EVERY_SERVER = { timeout: number, alwaysLoad: boolean };
const localServer = object({ command: filledText }, { ...EVERY_SERVER, args: texts, env: mapOf(text) });
const remoteServer = object(
  // A variable is filled in later, and an empty address marks a server that the user has yet to set up.
  { url: textThat('url', (value) => value === '' || value.includes('${') || URL.canParse(value)) },
  { ...EVERY_SERVER, headers: mapOf(text), headersHelper: text, oauth: anyObject },
);
const mcpServer = tagged(
  'type',
  {
    stdio: localServer,
    http: remoteServer,
    'streamable-http': remoteServer,
    sse: remoteServer,
    ws: remoteServer,
  },
  ({ members }) => (members?.has('url') && !members.has('command') ? undefined : localServer),
);
const mcpServers = object({}, { $schema: anything }, () => mcpServer);

const extensions = object({}, {}, (key) => (/^\../.test(key) ? filledText : undefined));
const lspServers = mapOf(
  object(
    {
      command: textThat('program', (value) => value.startsWith('/') || /^[^ ]+$/.test(value)),
      extensionToLanguage: {
        ...extensions,
        name: 'languages',
        fits: ({ members }) => Boolean(members?.size),
      },
    },
    {
      ...{ args: texts, env: mapOf(text), transport: oneOf('stdio', 'socket'), workspaceFolder: text },
      ...{ initializationOptions: anything, settings: anything, diagnostics: boolean },
      ...{ startupTimeout: positive, shutdownTimeout: positive, requestTimeout: positive },
      ...{ restartOnCrash: boolean, maxRestarts: number },
    },
    NO_OTHERS,
  ),
);

const monitors = listOf(
  object(
    { name: filledText, command: filledText, description: filledText },
    { when: textThat('when', (value) => /^always$|^on-skill-invoke:./.test(value)) },
    NO_OTHERS,
  ),
);

const option = object(
  { type: oneOf('string', 'number', 'boolean', 'directory', 'file'), title: text, description: text },
  {
    required: boolean,
    default: anything,
    multiple: boolean,
    sensitive: boolean,
    min: number,
    max: number,
    options: texts,
  },
  NO_OTHERS,
);
const userConfig = object({}, {}, (key) => (/^[a-z_]\w*$/i.test(key) ? option : undefined));

const command: Shape = {
  ...object({}, { source: text, content: text, description: text }),
  name: 'command',
  fits: ({ members }) => members !== undefined && members.has('source') !== members.has('content'),
};
const EXPERIMENTAL = { themes: paths, monitors: either('path-or-list', text, monitors) };

/** A fault in one of these stops an entry from loading, but not a plugin.json. */
export const ABOUT_PLUGIN = {
  displayName: text,
  description: text,
  author: person,
  homepage: url,
  repository: text,
  license: text,
  keywords: texts,
};

const PLUGIN = {
  ...ABOUT_PLUGIN,
  ...EXPERIMENTAL,
  ...{ version: text, defaultEnabled: boolean, settings: anyObject, userConfig },
  ...{ skills: paths, agents: paths, outputStyles: paths, workflows: paths },
  commands: either('paths-or-object', paths, mapOf(command)),
  hooks: pathsOr(HOOKS),
  mcpServers: pathsOr(mcpServers),
  lspServers: pathsOr(lspServers),
  experimental: either('object', object({}, EXPERIMENTAL), anything),
  channels: listOf(object({ server: filledText }, { displayName: text, userConfig }, NO_OTHERS)),
  dependencies: listOf(either('dependency', filledText, object({ name: filledText }, { marketplace: text }))),
};

const GIT = { ref: text, sha: textThat('commit', (value) => /^[a-f\d]{40}$/.test(value)) };
const source = tagged('source', {
  github: object({ repo: filledText }, GIT),
  url: object({ url: filledText }, GIT),
  'git-subdir': object({ url: filledText, path: filledText }, GIT),
  npm: object({ package: filledText }, { version: text, registry: url }),
  archive: object({ url }, { sha256: text }),
  command: object({ command: filledText }),
});

const entry = object(
  { name: filledText, source: either('source', filledText, source) },
  {
    ...PLUGIN,
    ...{ category: text, tags: texts, strict: boolean },
    hooks: { ...HOOKS, name: 'inline-hooks' },
  },
);

export const CLAUDE_FILES = {
  marketplace: object(
    { name: filledText, owner: person, plugins: listOf(entry) },
    {
      ...{ description: text, version: text },
      metadata: object({}, { description: text, version: text, pluginRoot: text }),
      allowCrossMarketplaceDependenciesOn: texts,
      forceRemoveDeletedPlugins: boolean,
    },
  ),
  manifest: object({ name: filledText }, PLUGIN),
  hooks: either(
    'object',
    {
      ...object({}, { hooks: HOOKS, description: text }),
      fits: ({ members }) => members?.has('modules') === true,
    },
    object({ hooks: HOOKS }, { description: text }),
  ),
  mcpServers: either(
    'object',
    { ...object({ mcpServers }), fits: ({ members }) => members?.has('mcpServers') === true },
    mcpServers,
  ),
  lspServers,
  monitors,
};

/** Other agents publish no strict schema, so only the keys that place a plugin are checked in their files. */
export const OTHER_FILES: Partial<typeof CLAUDE_FILES> = {
  marketplace: object({
    name: filledText,
    plugins: listOf(object({ name: filledText, source: either('source', filledText, anyObject) })),
  }),
  manifest: object({ name: filledText }),
};
