import type { ShapeName } from '../../model/facts.ts';
import { closest } from '../../model/text.ts';
import { MARKETPLACE, OPS_ENTRY, withMarketplace } from '../plugin-example.ts';
import { severityIn, STOPS_LOADING } from '../plugin-severity.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const SHAPES: Record<ShapeName, string> = {
  text: 'a string',
  name: 'a string that is not empty',
  url: 'a whole web address',
  boolean: 'true or false',
  number: 'a number',
  positive: 'a number above 0',
  choice: 'one of',
  list: 'a list',
  texts: 'a list of strings',
  object: 'an object',
  person: 'an object with a "name"',
  paths: 'a path or a list of paths',
  'paths-or-object': 'a path, a list of paths or an object',
  'path-or-list': 'a path or a list',
  source: 'a path or an object',
  commit: 'a whole commit id of 40 characters',
  command: 'an object with either "source" or "content"',
  dependency: 'the name of a plugin, or an object with a "name"',
  'inline-hooks':
    'an object of events. To keep hooks in a file, use hooks/hooks.json or name it in plugin.json',
  languages: 'an object such as { ".go": "go" }',
  program: 'the name of a program alone, and put its arguments in "args"',
  when: '"always", or "on-skill-invoke:" and the name of a skill',
};

type Field = { key: string; shape: string; choices?: readonly string[] };

const wanted = ({ shape, choices }: Field) =>
  SHAPES[shape as ShapeName] + (choices ? ` ${choices.join(', ')}` : '');

export const pluginManifestInvalid = defineRule({
  id: 'plugin-manifest-invalid',
  summary:
    "A marketplace, a plugin.json, or a plugin's file of hooks or servers is broken JSON or has the wrong shape.",
  reason:
    'The marketplace, the plugin, or that hook or server does not load. Claude Code drops most hooks and servers without a word.',
  remedy: 'Correct the file. It must be plain JSON, with no comments and no trailing commas.',
  ...STOPS_LOADING,
  failing: withMarketplace([], { [MARKETPLACE]: '{ nope\n' }),
  passing: withMarketplace([OPS_ENTRY]),
  messages: {
    json: ({ cause }: { cause: string }) => `This file cannot be read as JSON: ${cause}.`,
    top: (field: Field) => ({
      message: `This file must hold ${wanted(field)}.`,
      hint: 'Correct its outermost brackets.',
    }),
    missing: (field: Field) => ({
      message: `The key ${quoted(field.key)} is missing.`,
      hint: `Add it, as ${wanted(field)}.`,
    }),
    type: (field: Field) => ({
      message: `The key ${quoted(field.key)} has the wrong kind of value.`,
      hint: `Make it ${wanted(field)}.`,
    }),
    unknown: ({ key }: { key: string }) => ({
      message: `Claude Code does not accept the key ${quoted(key)}.`,
      hint: 'Correct its spelling, or remove it.',
    }),
    conflict: ({ plugin, manifest }: Record<'plugin' | 'manifest', string>) => ({
      message: `The entry of ${quoted(plugin)} has "strict": false and lists components, but there is also ${manifest}.`,
      hint: 'Remove "strict", or move the components into that file.',
    }),
  },
  checkFact(fact) {
    if (fact.kind === 'plugin-json')
      return { messageId: 'json', values: { cause: fact.cause }, ...severityIn(fact.format) };
    if (fact.kind === 'plugin-conflict')
      return { messageId: 'conflict', values: { plugin: fact.plugin, manifest: fact.manifest } };
    if (fact.kind !== 'plugin-field') return undefined;
    const { key, problem, shape, choices, format, stillLoads } = fact;
    const severity = severityIn(format, stillLoads);
    if (problem !== 'unknown')
      return { messageId: key ? problem : 'top', values: { key, shape, choices }, ...severity };
    const suggestion = closest(key.slice(key.lastIndexOf('.') + 1), choices ?? []);
    return { messageId: 'unknown', values: { key }, suggestion, ...severity };
  },
});
