import { operandsOf, type Call } from './call.ts';

/** The command-line clients of services: the domain that each calls, and the subcommands that do. */
const CLIENTS = new Map<string, [host: string, online: RegExp]>([
  [
    'gh',
    [
      'github.com',
      /^(api|pr|issue|repo|run|release|workflow|search|gist|project|label|secret|variable|ruleset|cache|codespace|org) \S/,
    ],
  ],
  ['glab', ['gitlab.com', /^(api|mr|issue|repo|ci|release) \S/]],
  ['aws', ['*.amazonaws.com', /^(?!configure|help)[a-z][\w-]+ [a-z]/]],
  [
    'az',
    [
      '*.azure.com',
      /^(login|rest|(?!config|extension|bicep|version|upgrade|find|account set)[a-z][\w-]+ [a-z])/,
    ],
  ],
  ['cdk', ['*.amazonaws.com', /^(deploy|bootstrap|destroy|diff)\b/]],
  ['sam', ['*.amazonaws.com', /^(deploy|sync|delete|logs)\b/]],
  ['swa', ['*.azure.com', /^(deploy|login)\b/]],
  ['terraform', ['cloud provider', /^(plan|apply|destroy|import)\b/]],
  ['pulumi', ['cloud provider', /^(up|preview|destroy|import)\b/]],
  ['docker', ['container registry', /^(push|login)\b/]],
  ['supabase', ['supabase.com', /^(login|link|db push|functions deploy)\b/]],
  ['shopify', ['shopify.com', /^(theme (push|pull|dev)|app (deploy|dev))\b/]],
  ['render', ['api.render.com', /^(login|deploys|services|logs)\b/]],
  ['azd', ['*.azure.com', /^(up|down|deploy|provision|auth)\b/]],
  ['gcloud', ['*.googleapis.com', /^(?!config|components|help)[a-z][\w-]+ [a-z]/]],
  ['gsutil', ['*.googleapis.com', /^[a-z]+ \S/]],
  ['bq', ['*.googleapis.com', /^(query|ls|show|load|mk|rm)\b/]],
  ['firebase', ['*.googleapis.com', /^(deploy|login)\b/]],
  ['wrangler', ['api.cloudflare.com', /^(?!dev|init|types|docs)[a-z]/]],
  ['vercel', ['vercel.com', /^(deploy|env|link|login|pull|logs|domains)\b/]],
  ['netlify', ['netlify.com', /^(deploy|login|link|status|env:|sites:)/]],
  ['fly', ['fly.io', /^(deploy|launch|secrets|logs|status)\b/]],
  ['heroku', ['heroku.com', /^(create|config|logs|run|ps)\b/]],
  ['stripe', ['api.stripe.com', /^(listen|trigger|login)\b/]],
  ['snow', ['*.snowflakecomputing.com', /^(sql|object|stage|app)\b/]],
  [
    'kubectl',
    [
      'Kubernetes cluster',
      /^(get|apply|create|delete|describe|exec|logs|patch|rollout|scale|top|run|port-forward)\b/,
    ],
  ],
  ['helm', ['Kubernetes cluster', /^(install|upgrade|uninstall|rollback)\b/]],
  ['npm', ['registry.npmjs.org', /^publish\b/]],
  ['twine', ['package index', /^upload\b/]],
]);

/** The host that a service's client calls, also when `npx` starts it. */
export function serviceOf({ program, args }: Call): string | undefined {
  const words = [program, ...operandsOf(args.slice(0, 12)).map(({ text }) => text)];
  const [client = '', ...operands] = program === 'npx' ? words.slice(1) : words;
  const [host, online] = CLIENTS.get(client.replace(/@\w+$/, '')) ?? [];
  return online?.test(operands.slice(0, 2).join(' ')) && !args.some(({ text }) => text === '--help')
    ? host
    : undefined;
}
