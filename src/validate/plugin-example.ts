import { skillFile, type Example } from './example.ts';

export const MARKETPLACE = '.claude-plugin/marketplace.json';
export const PLUGIN_MANIFEST = 'plugins/ops/.claude-plugin/plugin.json';
export const PLUGIN_SKILL = 'plugins/ops/skills/deploy/SKILL.md';
export const OPS_ENTRY = { name: 'ops', source: './plugins/ops' };

export const json = (value: object) => `${JSON.stringify(value)}\n`;

export function withMarketplace(entries: object[], files?: Example['files']): Example {
  const marketplace = json({ name: 'acme', owner: { name: 'Acme' }, plugins: entries });
  return { files: { [MARKETPLACE]: marketplace, [PLUGIN_SKILL]: skillFile(), ...files } };
}

export function withHook(command: string, files?: Example['files']): Example {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command }] }] };
  return withPlugin({}, { 'plugins/ops/hooks/hooks.json': json({ hooks }), ...files });
}

export function withPlugin(manifest: object, files?: Example['files']): Example {
  return {
    files: { [PLUGIN_MANIFEST]: json({ name: 'ops', ...manifest }), [PLUGIN_SKILL]: skillFile(), ...files },
  };
}
