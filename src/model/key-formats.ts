// The formats follow secretlint's recommended rules, and a test holds them to those. secretlint itself is
// asynchronous and needs Node 22. Every repetition is bounded, so a search takes linear time.

export interface KeyFormat {
  name: string;
  /** The fixed text that every such key starts with, as a pattern. */
  start: string;
  /** What follows. If it has a group, only that is secret. */
  rest: string;
}

const WORD = '[A-Za-z0-9]';
const URL_SAFE = '[\\w-]';

const format = (name: string, start: string, rest: string): KeyFormat => ({ name, start, rest });

export const PRIVATE_KEY = 'private key';
export const URL_PASSWORD = 'password in an address';

export const KEY_FORMATS: KeyFormat[] = [
  format('AWS access key', 'A(?:KIA|SIA|GPA|IDA|ROA|IPA|NPA|NVA|3T[A-Z0-9])', '[A-Z0-9]{16}'),
  format(
    'AWS secret key',
    '(?:(?:AWS|aws)_)?(?:SECRET_ACCESS_KEY|secret_access_key|[sS]ecretAccessKey)',
    `["']? {0,9}(?:=>|[:=]) {0,9}["']?([A-Za-z0-9/+]{40})`,
  ),
  format('GitHub token', 'gh[pousr]_', `(?:\\d{1,20}_${URL_SAFE}{1,1000}\\.[\\w.-]{20,4000}|\\w{36})`),
  format('GitHub token', 'github_pat_', '\\w{82}'),
  format('GitLab token', 'glpat-', `${URL_SAFE}{20,128}`),
  format('npm token', 'npm_', `${WORD}{36}`),
  format('PyPI token', 'pypi-AgEI', `${URL_SAFE}{50,1000}`),
  format('Slack token', '(?:xox[abopr]|xapp)-', `\\d[A-Za-z0-9-]{20,200}`),
  format('Slack webhook', 'hooks\\.slack\\.com/services/', `T${WORD}{1,40}/B${WORD}{1,40}/(${WORD}{16,40})`),
  format('Anthropic API key', 'sk-ant-', `[a-z]{3,5}\\d\\d-${URL_SAFE}{32,200}`),
  format('OpenAI API key', 'sk-(?:proj|svcacct|admin)-', `${URL_SAFE}{40,200}`),
  format('OpenAI API key', 'sk-', `${WORD}{48}`),
  format('Google API key', 'AIza', `${URL_SAFE}{35}`),
  format('Groq API key', 'gsk_', `${WORD}{52}`),
  format('Hugging Face token', 'hf_', `${WORD}{34}`),
  format('Linear API key', 'lin_api_', '\\w{32,128}'),
  format('Notion token', 'ntn_', `\\d{11}${WORD}{35}`),
  format('SendGrid API key', 'SG\\.', `${URL_SAFE}{20,128}\\.${URL_SAFE}{30,128}`),
  format('Shopify token', 'shp(?:pa|ca|at|ss)_', `${WORD}{32,64}`),
  format('Stripe key', '[sr]k_(?:live|test)_', `${WORD}{24,99}`),
  format('Grafana token', 'glc_', '[A-Za-z0-9+/]{32,400}'),
  format('Grafana token', 'glsa_', `${WORD}{32}_[A-Fa-f0-9]{8}`),
  format('1Password token', 'ops_', 'ey[A-Za-z0-9+/]{100,1300}'),
  format('Vault token', 'hv[sbr]\\.', `${URL_SAFE}{90,300}`),
  format('Vercel token', 'vc[piark]_', `${WORD}{20,60}`),
  format('Databricks token', 'dapi', '[A-Fa-f0-9]{32}'),
  format('Docker token', 'dckr_pat_', `${URL_SAFE}{27}`),
  format('Figma token', 'figd_', `${URL_SAFE}{40,200}`),
  format('Cloudflare token', 'cf(?:k|ut|at)_', `${WORD}{48}`),
  format('Tailscale key', 'tskey-', '[a-z]{2,20}-\\w{8,40}-\\w{16,60}'),
  format(
    PRIVATE_KEY,
    '-----BEGIN ',
    '[A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----(?:[\\s>"\',+]|\\\\[rn]){0,40}([A-Za-z0-9+/][A-Za-z0-9+/=\\s\\\\>]{62,10000})',
  ),
  format(
    URL_PASSWORD,
    '(?:https?|ftps?|mongodb(?:\\+srv)?|mysqlx?|postgres(?:ql)?|rediss?|amqps?)://',
    '[\\w.%-]{1,100}:([^\\s@/"\'`]{8,200})(?=@[\\w-])',
  ),
];
