import { MARKETPLACE, OPS_ENTRY, withMarketplace } from '../plugin-example.ts';
import { severityIn, STOPS_LOADING } from '../plugin-severity.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const SHAPES: Record<string, string> = {
  text: 'a string',
  name: 'a string that is not empty',
  texts: 'a list of strings',
  boolean: 'true or false',
  object: 'an object',
  list: 'a list',
  person: 'an object with a "name"',
  paths: 'a path or a list of paths',
  'paths-or-object': 'a path, an object, or a list of those',
  source: 'a path or an object',
  'source-kind': 'one of github, url, git-subdir, npm, archive and command',
};

export const pluginManifestInvalid = defineRule({
  id: 'plugin-manifest-invalid',
  summary:
    "A marketplace, a plugin.json, or a plugin's file of hooks or servers is broken JSON or has the wrong shape.",
  reason:
    'The agent refuses the whole file, so the marketplace, the plugin or that part of it does not load.',
  remedy: 'Correct the file. It must be plain JSON, with no comments and no trailing commas.',
  ...STOPS_LOADING,
  failing: withMarketplace([], { [MARKETPLACE]: '{ nope\n' }),
  passing: withMarketplace([OPS_ENTRY]),
  messages: {
    json: ({ cause }: { cause: string }) => `This file cannot be read as JSON: ${cause}.`,
    'not-object': { message: 'This must be a JSON object.', hint: 'Write its keys between { and }.' },
    missing: ({ key, shape }: Record<'key' | 'shape', string>) => ({
      message: `The key "${key}" is missing.`,
      hint: `Add it, as ${SHAPES[shape]}.`,
    }),
    type: ({ key, shape }: Record<'key' | 'shape', string>) => ({
      message: `The key "${key}" has the wrong kind of value.`,
      hint: `Make it ${SHAPES[shape]}.`,
    }),
    conflict: ({ plugin, manifest }: Record<'plugin' | 'manifest', string>) => ({
      message: `The entry of ${quoted(plugin)} has "strict": false, but ${manifest} declares components too.`,
      hint: 'Remove "strict", or move the components into the entry.',
    }),
  },
  checkFact(fact) {
    if (fact.kind === 'plugin-json')
      return { messageId: 'json', values: { cause: fact.cause }, ...severityIn(fact.format) };
    if (fact.kind === 'plugin-conflict')
      return { messageId: 'conflict', values: { plugin: fact.plugin, manifest: fact.manifest } };
    if (fact.kind !== 'plugin-field') return undefined;
    const { key, shape, missing, format } = fact;
    if (key === undefined) return { messageId: 'not-object', ...severityIn(format) };
    return { messageId: missing ? 'missing' : 'type', values: { key, shape }, ...severityIn(format) };
  },
});
