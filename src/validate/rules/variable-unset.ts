import { posix } from 'node:path';
import { existsIn } from '../../library/link/location-index.ts';
import { variablesFor } from '../../model/agents.ts';
import { once, remembered } from '../../model/lazy.ts';
import { isWithin } from '../../model/paths.ts';
import { contains, positionAt, type Span } from '../../model/position.ts';
import { isMarkdownFile, type Skill } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import { commandsOfPlugins, promptsOfPlugins, teachesPlugins } from '../plugin-parts.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** One that follows `:+` or `:-` is used only when it is set, or is itself a fallback. The `$` comes first for speed. */
const STARTS_PATH = /\$(?<![\w/\\}]\$|:[-+]"?\$)(?:\{(\w+)\}|([a-z_]\w*))"?\/([\w./-]*[\w/])?/gi;
const NAMES_OUR_FOLDER = /^([a-z]+_)?(skills?|plugin)_?(base_?)?(dir|directory|folder|root|path|home|base)$/i;
const SHELL = /^(|!|(ba|z|fi)?sh|shell|console|powershell|pwsh|text|markdown|md)$/i;
const IN_ANY_SHELL = ['HOME', 'PWD', 'OLDPWD', 'TMPDIR', ...variablesFor('inAnySkill')];
const IN_PLUGINS = [...variablesFor('pluginFolder'), ...variablesFor('onlyInPlugins')];
const OF_SKILL = variablesFor('skillFolder');

interface Owner {
  /** The folder of the skill, and that of the plugin. Either may be missing. */
  skill?: string;
  plugin?: string;
  has(location: string): boolean;
  isSet(name: string): boolean;
  /** An agent puts values in place of `${NAME}` in this text, and gives none to the shell. */
  isFilledIn?: boolean;
}

/** Assigned or explained: the name stands without its `$`, or as a subject of its own. */
const DEFINITION = /(?<![\w$]|\$\{)(\w+)(=?)|\$\{?(\w+)\}?(?:`|\*\*| ?[=:]| (?:is|with|means|refers)\b)/g;

/** Returns a test for the variables that the texts set. They are read only when it is first asked. */
function setBy(texts: string[]): (name: string) => boolean {
  const names = once(() => {
    const found = new Set(IN_ANY_SHELL);
    for (const text of texts) {
      for (const [, bare, equals, explained = ''] of text.matchAll(DEFINITION)) {
        // A sentence cannot make an agent set a variable that is named as one of its own.
        if (equals || !(bare ?? explained).startsWith('CLAUDE_')) found.add(bare ?? explained);
      }
    }
    return found;
  });
  return (name) => names().has(name);
}

function* faultsIn(text: string, { skill, plugin, has, isSet, isFilledIn }: Owner) {
  const mentions = remembered((words: string) => text.includes(words));
  for (const { 0: whole, 1: braced, 2: bare = '', 3: path = '', index } of text.matchAll(STARTS_PATH)) {
    const name = braced ?? bare;
    const holds = (folder?: string) =>
      folder !== undefined && /\w/.test(path) && has(posix.join(folder, path, '.'));
    const meant = holds(skill) ? 'CLAUDE_SKILL_DIR' : holds(plugin) ? 'CLAUDE_PLUGIN_ROOT' : undefined;
    const isOfPlugins = IN_PLUGINS.includes(name);
    const isKnown = OF_SKILL.includes(name) || (isOfPlugins && plugin !== undefined);
    // Any other variable is one of the user's own, such as $OUTPUT_DIR, unless its path leads to a file here.
    const isOurs = isOfPlugins || NAMES_OUR_FOLDER.test(name) || (meant && path.includes('/'));
    if (!isOurs || (isKnown && (braced || !isFilledIn)) || isSet(name)) continue;
    const working = isKnown
      ? name
      : (meant ??
        (skill === undefined || (plugin !== undefined && /plugin/i.test(name))
          ? 'CLAUDE_PLUGIN_ROOT'
          : 'CLAUDE_SKILL_DIR'));
    // The text has the working form too, so this one is a fallback for another agent.
    if (!isKnown && !isOfPlugins && mentions(working) && mentions(`\${${working}}/${path}`)) continue;
    const span: Span = { start: index, end: index + whole.length };
    const messageId = isKnown ? 'no-braces' : isOfPlugins ? 'no-plugin' : 'unset';
    yield { messageId, values: { name, working }, span, isFound: meant !== undefined } as const;
  }
}

function* faultsOfSkill(skill: Skill, has: Owner['has']) {
  const files = skill.files.filter(isMarkdownFile);
  const isSet = setBy(files.map(({ document }) => document.text));
  const plugin = skill.pluginRoot ?? (skill.plugins.length > 0 ? skill.path : undefined);
  for (const file of files) {
    const { text, fences, bodyStart } = file.document;
    for (const fault of faultsIn(text, {
      skill: skill.path,
      plugin,
      has,
      isSet,
      isFilledIn: file === skill.entry,
    })) {
      const { span, messageId, isFound } = fault;
      // The hooks in frontmatter do get the variables.
      if (messageId === 'no-braces' && span.start < bodyStart) continue;
      const language = fences.find((fence) => contains(fence, span.start))?.language ?? '';
      if (SHELL.test(language) && (isFound || !teachesPlugins(skill))) yield { ...fault, skill, file };
    }
  }
}

type Values = Record<'name' | 'working', string>;

const hint = ({ working }: Values) =>
  `Write "\${${working}}", which Claude Code fills in.` +
  (working === 'CLAUDE_SKILL_DIR' ? " A plain path from the skill's folder works in every agent." : '');

const script = { 'skills/deploy/scripts/ship.sh': 'make release\n' };

export const variableUnset = defineRule({
  id: 'variable-unset',
  summary:
    'A path starts with a variable for the folder of the skill or plugin, and nothing sets that variable.',
  reason:
    'The shell reads it as empty, so the command looks for the file at the top of the disk. A variable that the skill assigns or explains is passed over.',
  remedy:
    'Use ${CLAUDE_SKILL_DIR}, or in a plugin ${CLAUDE_PLUGIN_ROOT}, or a plain path from the folder of the skill.',
  severity: 'warning',
  failing: withBody('Run `bash "$SKILL_DIR/scripts/ship.sh"`.', script),
  passing: withBody('Run `bash "${CLAUDE_SKILL_DIR}/scripts/ship.sh"`.', script),
  messages: {
    unset: (values: Values) => ({
      message: `No agent sets the variable ${quoted(values.name)}.`,
      hint: hint(values),
    }),
    'no-plugin': (values: Values) => ({
      message: `${quoted(values.name)} is set only in a plugin, and this skill is in none.`,
      hint: hint(values),
    }),
    'no-braces': (values: Values) => ({
      message: `${quoted(values.name)} is filled in only when it has braces, and the shell does not have it.`,
      hint: hint(values),
    }),
  },
  *checkSkill(skill) {
    const has = (location: string) => skill.files.some((file) => isWithin(location, file.location));
    if (skill.pluginRoot === undefined) yield* faultsOfSkill(skill, has);
  },
  // A skill in a plugin may mean any of the plugin's files.
  *checkLibrary({ library, skills }) {
    const has = (location: string) => existsIn(library.locations, location);
    for (const skill of skills) if (skill.pluginRoot !== undefined) yield* faultsOfSkill(skill, has);
    for (const { text, root, place } of commandsOfPlugins(library.plugins)) {
      for (const { messageId, values } of faultsIn(text, { plugin: root, has, isSet: setBy([text]) }))
        yield { messageId, values, ...place };
    }
    for (const { file, text, plugin } of promptsOfPlugins(library.plugins)) {
      for (const { messageId, values, span } of faultsIn(text, {
        plugin: plugin.root,
        has,
        isSet: setBy([text]),
        isFilledIn: true,
      }))
        yield { messageId, values, file: file.location, position: positionAt(text, span.start) };
    }
  },
});
