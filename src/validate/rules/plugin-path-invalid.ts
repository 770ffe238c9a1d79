import { posix } from 'node:path';
import { folderOfManifest } from '../../library/plugins/formats.ts';
import { OPS_ENTRY, withMarketplace } from '../plugin-example.ts';
import { severityIn, STOPS_LOADING } from '../plugin-severity.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

type Values = Record<'plugin' | 'key' | 'path', string>;

const subject = ({ plugin, key, path }: Values) =>
  `The "${key}" path ${quoted(path)} of the plugin ${quoted(plugin)}`;
const baseOf = ({ key }: Values) => (key === 'source' ? "the library's top folder" : "the plugin's folder");

export const pluginPathInvalid = defineRule({
  id: 'plugin-path-invalid',
  summary:
    "A plugin's source, or a path in its manifest, leads nowhere or is written in a way that the agent refuses.",
  reason: 'The plugin cannot be installed, or loads without the skills or other parts that it promises.',
  remedy:
    'Correct the path, or remove it. It starts with "./" and stays inside the marketplace or the plugin.',
  ...STOPS_LOADING,
  failing: withMarketplace([{ ...OPS_ENTRY, skills: ['./skills/gone'] }]),
  passing: withMarketplace([{ ...OPS_ENTRY, skills: ['./skills/deploy'] }]),
  messages: {
    missing: (values: Values) => ({
      message: `${subject(values)} does not exist.`,
      hint: `It is read from ${baseOf(values)}. Correct it, or remove it. Files that git ignores do not count.`,
    }),
    outside: (values: Values) => `${subject(values)} leads out of ${baseOf(values)}.`,
    'no-dot-slash': (values: Values) => ({
      message: `${subject(values)} does not start with "./", which Claude Code requires.`,
      hint: `Write it as a path from ${baseOf(values)} that starts with "./".`,
    }),
    'no-skill': (values: Values) => ({
      message: `${subject(values)} holds no skill.`,
      hint: 'Name a folder that has a SKILL.md, or the folder directly above such folders.',
    }),
    'not-folder': (values: Values) => ({
      message: `${subject(values)} is a file.`,
      hint: "Name the skill's folder.",
    }),
    backslash: (values: Values) => ({
      message: `${subject(values)} has a backslash.`,
      hint: 'Write "/" between folders.',
    }),
    'not-markdown': (values: Values) => ({
      message: `${subject(values)} is no .md file.`,
      hint: 'List each file.',
    }),
    'not-json': (values: Values) => ({
      message: `${subject(values)} is no .json file.`,
      hint: 'Name a file that ends in ".json".',
    }),
  },
  checkFact(fact) {
    if (fact.kind !== 'plugin-path') return undefined;
    const { problem, plugin, key, path, format, location } = fact;
    return {
      messageId: problem,
      values: { plugin, key, path },
      concerns: [posix.join(folderOfManifest(location) ?? '.', path, '.')],
      ...severityIn(format, problem === 'no-skill'),
    };
  },
});
