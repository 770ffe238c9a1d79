import { GIT_REMOTE, UNKNOWN_HOST } from '../hosts.ts';
import { operandsOf, type Call } from './call.ts';

/** The command-line clients of services: their names, the domain that they call, and the subcommands that do. */
const CLIENTS: [names: string, host: string, online: RegExp][] = [
  [
    'gh',
    'github.com',
    /^(api|pr|issue|repo|run|release|workflow|search|gist|project|label|secret|variable|ruleset|cache|codespace|org|attestation|ssh-key) \S|^auth (login|refresh|status)/,
  ],
  ['glab', 'gitlab.com', /^(api|mr|issue|repo|ci|release) \S/],
  ['gt', GIT_REMOTE, /^(submit|sync)\b/],
  ['aws', '*.amazonaws.com', /^(?!configure|help)[a-z][\w-]+ [a-z]/],
  ['cdk sam amplify eb', '*.amazonaws.com', /^(deploy|bootstrap|destroy|diff|sync|delete|logs|push)\b/],
  ['eksctl', '*.amazonaws.com', /^(create|delete|get|upgrade)\b/],
  [
    'az',
    '*.azure.com',
    /^(login|rest|(?!config|extension|bicep|version|upgrade|find|account set)[a-z][\w-]+ [a-z])/,
  ],
  ['azd swa', '*.azure.com', /^(up|down|deploy|provision|auth|login)\b/],
  ['func', '*.azure.com', /^azure \S/],
  [
    'pac',
    '*.dynamics.com',
    /^(auth create|(code|pcf) (push|add-data)|solution (import|export)|(env|org|connection) \S)/,
  ],
  ['gcloud', '*.googleapis.com', /^(?!config|components|help)[a-z][\w-]+ [a-z]/],
  ['gsutil', '*.googleapis.com', /^[a-z]+ \S/],
  ['bq', '*.googleapis.com', /^(query|ls|show|load|mk|rm)\b/],
  ['firebase', '*.googleapis.com', /^(deploy|login)\b/],
  ['terraform tofu terragrunt', 'cloud provider', /^(plan|apply|destroy|import)\b/],
  ['terraform tofu', 'package index', /^init\b/],
  ['pulumi', 'cloud provider', /^(up|preview|destroy|import)\b/],
  ['serverless sls sst', 'cloud provider', /^(deploy|remove)\b/],
  ['docker podman', 'container registry', /^(push|login)\b/],
  ['supabase', 'supabase.com', /^(login|link|db push|functions deploy)\b/],
  ['shopify', 'shopify.com', /^(theme (push|pull|dev)|app (deploy|dev))\b/],
  ['render', 'api.render.com', /^(login|deploys|services|logs|whoami|workspace)\b/],
  ['wrangler', 'api.cloudflare.com', /^(?!dev|init|types|docs)[a-z]/],
  ['cloudflared', 'api.cloudflare.com', /^tunnel\b/],
  ['ngrok', 'ngrok.com', /^(http|tcp|start)\b/],
  ['vercel', 'vercel.com', /^(deploy|env|link|login|pull|logs|domains|whoami)\b/],
  ['netlify', 'netlify.com', /^(deploy|login|link|status|init|env:|sites:)/],
  ['fly flyctl', 'fly.io', /^(deploy|launch|secrets|logs|status)\b/],
  ['heroku', 'heroku.com', /^(create|config|logs|run|ps)\b/],
  ['railway', 'railway.com', /^(up|login|link|logs|variables)\b/],
  ['doctl', 'api.digitalocean.com', /^(apps|compute|databases|kubernetes) \S/],
  ['eas', 'expo.dev', /^(build|submit|update|login)\b/],
  ['stripe', 'api.stripe.com', /^(listen|trigger|login)\b/],
  ['sentry-cli', 'sentry.io', /^(releases|sourcemaps|issues|login|send-event)\b/],
  ['snyk', 'snyk.io', /^(test|monitor|auth|code|container)\b/],
  ['acli jira', '*.atlassian.net', /^(jira|confluence|issue|sprint|epic) \S/],
  ['sf sfdx', '*.salesforce.com', /^(org|data|apex|project (deploy|retrieve)|force:)/],
  ['snow', '*.snowflakecomputing.com', /^(sql|object|stage|app)\b/],
  ['databricks', '*.databricks.com', /^(jobs|clusters|workspace|fs|bundle (deploy|run))\b/],
  ['hf huggingface-cli', 'huggingface.co', /^(download|upload|login|auth|repo|jobs)\b/],
  ['ollama', 'ollama.com', /^(pull|push)\b/],
  ['codex', '*.openai.com', /^(exec|review)\b/],
  ['gemini', '*.googleapis.com', /^-p\b/],
  ['claude', 'api.anthropic.com', /^-p\b/],
  ['semgrep', 'semgrep.dev', /^(ci|login)\b/],
  [
    'kubectl oc',
    'Kubernetes cluster',
    /^(get|apply|create|delete|describe|exec|logs|patch|rollout|scale|top|run|port-forward|edit|set|cp|drain|label|annotate|cluster-info)\b/,
  ],
  ['helm', 'Kubernetes cluster', /^(install|upgrade|uninstall|rollback|list|status)\b/],
  ['npm pnpm yarn', 'registry.npmjs.org', /^(publish|view|audit|outdated|search|login)\b/],
  ['cargo', 'crates.io', /^(publish|search)\b/],
  ['twine uv poetry gem', 'package index', /^(upload|publish|push)\b/],
  ['dotnet', 'package index', /^nuget push\b/],
];
const BY_NAME = new Map<string, typeof CLIENTS>();
for (const client of CLIENTS)
  for (const name of client[0].split(' ')) BY_NAME.set(name, [...(BY_NAME.get(name) ?? []), client]);

/** PowerShell's modules put the service in each noun. */
const CMDLETS: [name: RegExp, host: string][] = [
  [/^[A-Z][a-z]+-Az(?!Context)[A-Z]/, '*.azure.com'],
  [/^[A-Z][a-z]+-Mg(?!Context)[A-Z]/, 'graph.microsoft.com'],
  [/^[A-Z][a-z]+-(PnP|SPO)[A-Z]/, '*.sharepoint.com'],
];
const BEFORE_SUBCOMMAND = /^(-[nR]|--(namespace|context|kubeconfig|profile|region|project|repo))$/;

/** The host that a service's client calls, also when `npx` or the like starts it. */
export function serviceOf({ program, args }: Call): string | undefined {
  if (args.some(({ text }) => text === '--help')) return undefined;
  const words = [program, ...operandsOf(args.slice(0, 12), BEFORE_SUBCOMMAND).map(({ text }) => text)];
  const [client = '', ...operands] = /^(npx|bunx|uvx)$/.test(program) ? words.slice(1) : words;
  const subcommand = operands.slice(0, 2).join(' ');
  const asked = args.some(({ text }) => /^(-p|--print|--prompt)$/.test(text)) ? '-p' : '';
  const known = BY_NAME.get(
    client.replace(/(?<=.)@[\w.]+$/, '').replace(/(?<=netlify|firebase|eas)-(cli|tools)$/, ''),
  );
  if (known) return known.find(([, , online]) => online.test(subcommand) || online.test(asked))?.[1];
  // Whichever service a client belongs to, it signs in there.
  if (/^[a-z][\w-]+$/.test(client) && /^auth login$/.test(subcommand)) return UNKNOWN_HOST;
  return CMDLETS.find(([name]) => name.test(program))?.[1];
}
