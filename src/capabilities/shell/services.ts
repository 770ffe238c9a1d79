import { DATABASE_SERVER, GIT_REMOTE, UNKNOWN_HOST } from '../hosts.ts';
import { operandsOf, type Call } from './call.ts';

/** The command-line clients of services: their names, the domain that they call, and the subcommands that do. */
const CLIENTS: [names: string, host: string, online: RegExp][] = [
  [
    'gh',
    'github.com',
    /^(api|pr|issue|repo|run|release|workflow|search|gist|project|label|secret|variable|ruleset|cache|codespace|org|attestation|ssh-key|discussion|agent-task|models|aw) \S|^auth (login|refresh|status)|^(status|extension (install|upgrade))\b/,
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
  ['azd swa', '*.azure.com', /^(up|down|deploy|provision|auth|login|monitor|pipeline config)\b/],
  ['func', '*.azure.com', /^azure \S/],
  [
    'pac',
    '*.dynamics.com',
    /^(auth create|(code|pcf) (push|add-data)|solution (import|export)|(env|org|connection) \S)/,
  ],
  ['gcloud', '*.googleapis.com', /^(?!config|components|help)[a-z][\w-]+ [a-z]/],
  ['gsutil', '*.googleapis.com', /^[a-z]+ \S/],
  ['bq', '*.googleapis.com', /^(query|ls|show|load|mk|rm)\b/],
  ['firebase', '*.googleapis.com', /^(deploy|login|(projects|apps|functions|firestore|hosting):)/],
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
  [
    'vercel',
    'vercel.com',
    /^(--prod|deploy|env|link|login|pull|logs|domains|whoami|ls|inspect|promote|rollback)\b/,
  ],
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
    /^(get|apply|create|auth|debug|diff|wait|events|expose|cordon|delete|describe|exec|logs|patch|rollout|scale|top|run|port-forward|edit|set|cp|drain|label|annotate|cluster-info)\b/,
  ],
  ['helm', 'Kubernetes cluster', /^(install|upgrade|uninstall|rollback|list|status)\b/],
  ['npm pnpm yarn', 'registry.npmjs.org', /^(publish|view|audit|outdated|search|login)\b/],
  ['cargo', 'crates.io', /^(publish|search)\b/],
  ['twine uv poetry gem', 'package index', /^(upload|publish|push)\b/],
  ['dotnet', 'package index', /^(nuget push|package search)\b/],
  ['pip pip3', 'package index', /^index\b/],
  [
    'argocd flux velero istioctl',
    'Kubernetes cluster',
    /^(app|get|bootstrap|reconcile|backup|restore|install|analyze)\b/,
  ],
  ['prisma', DATABASE_SERVER, /^(migrate (dev|deploy|reset|status)|db (push|pull|seed|execute))\b/],
  [
    'drizzle-kit alembic flyway liquibase dbt',
    DATABASE_SERVER,
    /^(push|migrate|upgrade|downgrade|update|run|build)\b/,
  ],
  ['dotnet', DATABASE_SERVER, /^ef database\b/],
  ['ansible-playbook', UNKNOWN_HOST, /^\S+\.ya?ml\b/],
  ['azcopy', '*.azure.com', /^(copy|sync|login|list)\b/],
  ['fab', 'api.fabric.microsoft.com', /^(api|auth|ls|get|export|import|job)\b/],
  ['m365 mgc', 'graph.microsoft.com', /^(?!cli|help|version)[a-z]/],
  ['atk teamsapp', '*.microsoft.com', /^(provision|deploy|publish|auth)\b/],
  ['oci', '*.oraclecloud.com', /^(?!setup)[a-z][\w-]+ [a-z]/],
  ['gws clasp', '*.googleapis.com', /^(drive|gmail|calendar|sheets|docs|push|pull|deploy|login)\b/],
  ['copilot', '*.githubcopilot.com', /^(-p|(auth )?login)\b/],
  ['wandb', 'api.wandb.ai', /^(login|sync|sweep|agent|artifact)\b/],
  ['kaggle', 'www.kaggle.com', /^(datasets|competitions|kernels|models) \S/],
  ['modal', 'modal.com', /^(run|deploy|serve|setup)\b/],
  ['neon neonctl', 'console.neon.tech', /^(auth|projects|branches|connection-string)\b/],
  ['pscale', 'api.planetscale.com', /^(auth|database|branch|connect|shell)\b/],
  ['turso', 'api.turso.tech', /^(auth|db) \S/],
  ['convex', 'convex.dev', /^(dev|deploy|run)\b/],
  ['twilio', 'api.twilio.com', /^(api:|login|phone-numbers)/],
  ['circleci', 'circleci.com', /^(orb|context|pipeline|project) \S/],
  ['vsce', 'marketplace.visualstudio.com', /^(publish|login)\b/],
  ['nx-cloud', 'cloud.nx.app', /^[a-z]/],
  ['nx', 'cloud.nx.app', /^(connect|login)\b/],
  ['trufflehog', 'github.com', /^github\b/],
  ['vault', UNKNOWN_HOST, /^(kv|read|write|login)\b/],
  ['rclone', UNKNOWN_HOST, /^(copy|sync|move|ls|mount)\b/],
];
const BY_NAME = new Map<string, typeof CLIENTS>();
for (const client of CLIENTS)
  for (const name of client[0].split(' ')) BY_NAME.set(name, [...(BY_NAME.get(name) ?? []), client]);

/** PowerShell's modules put the service in each noun. */
const CMDLETS: [name: RegExp, host: string][] = [
  [/^[A-Z][a-z]+-Az(?!Context)[A-Z]/, '*.azure.com'],
  [/^[A-Z][a-z]+-Mg(?!Context)[A-Z]/, 'graph.microsoft.com'],
  [/^[A-Z][a-z]+-(PnP|SPO)[A-Z]/, '*.sharepoint.com'],
  [/^Connect-(ExchangeOnline|IPPSSession)$|^[A-Z][a-z]+-EXO[A-Z]/, 'outlook.office365.com'],
  [/^[A-Z][a-z]+-PowerBI[A-Z]/, 'api.powerbi.com'],
  [/^(Send-MailMessage|Enter-PSSession)$/, UNKNOWN_HOST],
];
/** Nearly all that these do is online, so a script that passes its own arguments on to one goes online. */
const ALWAYS_ONLINE = /^(gh|glab|aws|az|gcloud|gsutil|kubectl)$/;
/** Whichever service a client belongs to, it signs in there, and sends its key there. */
const SIGNS_IN = /^(auth (login|signin|whoami)|login|whoami)$/;
const NO_CLIENT =
  /^(echo|printf|grep|rg|cd|ls|cat|man|which|type|mkdir|touch|find|test|make|git|python3?|node|(ba)?sh|function|def|the|a|an|user|users|on|to|after|before|failed|admin|social|fix|add|feat)$/;
const ACTS_AS_SUBCOMMAND = /^(-p|--print|--prompt|--prod)$/;
const BEFORE_SUBCOMMAND = /^(-[nR]|--(namespace|context|kubeconfig|profile|region|project|repo))$/;

/** The host of a client that is only named, as in "use the `gh` CLI". */
export const serviceNamed = (client: string) =>
  ALWAYS_ONLINE.test(client) ? BY_NAME.get(client)?.[0]?.[1] : undefined;

/** The host that a service's client calls, also when `npx` or the like starts it. */
export function serviceOf({ name, program, start, args }: Call): string | undefined {
  const isStarted = /^(npx|bunx|uvx)$/.test(program);
  if (!isStarted && !BY_NAME.has(name) && !/ ((log|sign)in|whoami|--(api-key|token))/.test(start))
    return CMDLETS.find(([cmdlet]) => cmdlet.test(program))?.[1];
  if (args.some(({ text }) => text === '--help')) return undefined;
  const words = [program, ...operandsOf(args.slice(0, 12), BEFORE_SUBCOMMAND).map(({ text }) => text)];
  const [client = '', ...operands] = isStarted ? words.slice(1) : words;
  const subcommand = operands.slice(0, 2).join(' ');
  const option = args
    .find(({ text }) => ACTS_AS_SUBCOMMAND.test(text))
    ?.text.replace(/^--(print|prompt)$/, '-p');
  const known = BY_NAME.get(
    (isStarted || !/[/.]/.test(client) ? client : name)
      .replace(/(?<=.)@[\w.]+$/, '')
      .replace(/(?<=netlify|firebase|eas)-(cli|tools)$/, ''),
  );
  if (ALWAYS_ONLINE.test(client) && operands[0]?.startsWith('$')) return serviceNamed(client);
  if (known) return known.find(([, , online]) => online.test(subcommand) || online.test(option ?? ''))?.[1];
  const isClient = /^[a-z][\w-]+$/.test(client) && !NO_CLIENT.test(client);
  const hasKey = args.some(({ text }) => /^--(api-key|token)(=|$)/.test(text));
  return isClient && (hasKey || SIGNS_IN.test(subcommand)) ? UNKNOWN_HOST : undefined;
}
