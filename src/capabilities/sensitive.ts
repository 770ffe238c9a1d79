const HOME = /^(\$\{?(env:)?(HOME|USERPROFILE)\}?|%USERPROFILE%|\/(home|Users)\/[^/]+|\/root)(?=\/|$)/i;

const PROFILE =
  /(^|\/)\.(bash(rc|_profile|_login)|z(shrc|profile|shenv|login)|profile|gitconfig)$|config\.fish$|^\$\{?PROFILE\}?$/i;
const AGENT_SETTINGS =
  /(^|\/)(\.(claude|gemini|copilot)\/settings(\.local)?\.json|\.claude\.json|\.codex\/config\.toml|\.mcp\.json|\.(cursor|vscode|copilot|kiro\/settings)\/mcp(-config)?\.json|Code\/User\/(settings|mcp)\.json|mcp_config\.json|opencode\.json|claude_desktop_config\.json)$|^~\/\.(claude|codex|cursor|gemini|copilot)\/(CLAUDE\.md|AGENTS\.md|GEMINI\.md|copilot-instructions\.md|hooks|rules|(skills|agents|commands|prompts|plugins)(\/|$))|^~\/\.agents\/skills|(^|\/)\.git\/hooks\/[\w-]+$/;
const SYSTEM =
  /^\/(etc|usr|opt|bin|sbin|Library|var\/spool)\/|^~\/(\.ssh\/(authorized_keys|config)|Library\/LaunchAgents|\.config\/(systemd|autostart)|(\.local\/)?bin\/.|\.npmrc)/;

const CREDENTIAL_FILE =
  /(^|\/)(\.ssh(\/(?!config|known_hosts|authorized_keys)(id_[\w*-]*|\*|[\w-]+(\.pem)?))?\/?|id_(rsa|ed25519|ecdsa|dsa)|\.aws(\/(credentials|\*))?\/?|\.(netrc|npmrc|pypirc|pgpass|git-credentials|gnupg|vault-token)|\.docker\/config\.json|\.kube\/config|\.config\/(gh\/hosts\.yml|gcloud\/[\w./-]*)|\.codex\/auth\.json|\.?credentials\.json|\.env(\.(local|production|prod|development))?|Login Data|\.azure(\/\w+[tT]oken\w*\.json)?|\.(cargo|gem)\/credentials(\.toml)?|\.terraformrc|\.my\.cnf|\.gemini\/oauth_creds\.json|\.cache\/huggingface\/token|Keychains(\/[\w.*-]*)?|cookies\.(sqlite|json|txt)|(tokens?|client_secret[\w.-]{0,100})\.json|\.(databrickscfg|sentryclirc|dev\.vars)|logins\.json|service[-_]account[\w-]*\.json)$|^\/etc\/shadow$|^~\/\.[\w./-]*\/(credentials|token|api[-_]?key|auth\.json)$/;

/** Spares most words the long pattern. */
const MAY_BE_CREDENTIAL = /(^|[/\\])\.[a-z]|id_|\.json|cookies|Login|Keychains|shadow/;

const SCRATCH = /^(\/(var\/|private\/)?tmp|\/dev|\/path\/to|\/workspace|\/app|\/var\/lib\/apt\/lists)(\/|$)/;

/** Whether deleting a path would reach beyond the project. */
export const isOutsideProject = (path: string) => /^(~(\/|$)|\/|[A-Z]:\/)/.test(path) && !SCRATCH.test(path);

/** With `/` between folders and `~` for the home folder, so that one file has one name. */
export const homeRelative = (path: string) => path.slice(0, 300).replaceAll('\\', '/').replace(HOME, '~');

/** A shell profile, a schedule, an agent's settings or a file of the operating system. */
export const isSystemFile = (path: string) =>
  PROFILE.test(path) || AGENT_SETTINGS.test(path) || SYSTEM.test(path);

/** The path as a subject, if it is one of a key file or a token store. */
export function credentialFile(written: string): string | undefined {
  if (!/[._/]/.test(written) || !MAY_BE_CREDENTIAL.test(written)) return undefined;
  const path = homeRelative(written).replace(/^(\$\{\w*\}|\.)\//, '');
  return CREDENTIAL_FILE.test(path) && !/^\w+:\/\/|\s.*\s/.test(path) ? path : undefined;
}

const KEY_NAME =
  /(^|_)((API|ACCESS|SECRET|PRIVATE|AUTH|SIGNING|ENCRYPTION|LICENSE|SERVICE|ROLE|ADMIN|MASTER|SUBSCRIPTION|ACCOUNT|DEPLOY|SSH|APP)_?KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)?|CREDENTIALS|PAT|JWT|CONNECTION_STRING|WEBHOOK_URL)$|^(STRIPE|FAL|SUPABASE|AZURE|GEMINI|GOOGLE|SENDGRID|ANTHROPIC|AWS)_(\w+_)?KEY$|^(PGPASSWORD|MYSQL_PWD|SQLCMDPASSWORD|SSHPASS)$|^[A-Z]+(AI|API)_KEY$|ACCESS_KEY_ID$/;
const OTHER_TOKEN =
  /(^|_)(MAX|MIN|NEXT|PAGE|CONTINUATION|CSRF|NUM|PER|EOS|YOUR|HAS|USE|SKIP|PUBLIC)_|^PASS$|(FIRST|SECOND|TESTS?|ALL|CHECKS?)_PASS$/;

/** Whether an environment variable is named as one that holds a key. */
export const isKeyVariable = (name: string) =>
  /^\w{1,100}$/.test(name) && KEY_NAME.test(name) && !OTHER_TOKEN.test(name);

const PATH_FROM_OUTSIDE =
  /HOME|USERPROFILE|home(dir)?\(|["'`](~[/"'`]|\/(etc|usr|opt|s?bin|Library|var|home|Users|root)\b)|["']\.(git|ssh|aws|kube|claude|codex|gemini|copilot|cursor|vscode|docker)["']/;

/** Whether code holds anything that could name a key, or a file that matters. */
export function mayBeSensitive(code: string): boolean {
  if (PATH_FROM_OUTSIDE.test(code)) return true;
  if (/env/i.test(code) && code.match(/\b[A-Z][A-Z\d_]{2,}/g)?.some(isKeyVariable)) return true;
  return (
    code
      .match(/(?<=["'`])[\w/{}$-]{0,100}[._][\w./-]{1,100}(?=["'`])/g)
      ?.some((path) => credentialFile(path) ?? isSystemFile(path)) ?? false
  );
}

const ANY_COMMAND = /^(bash|shell|powershell)(\(\s*((ba|z)?sh( -c)?[ :]|:)?\*\s*\))?$/i;

/** Whether an entry of `allowed-tools` approves every shell command. */
export const approvesAnyCommand = (tool: string) => ANY_COMMAND.test(tool);
