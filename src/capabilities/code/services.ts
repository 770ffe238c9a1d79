import { DATABASE_SERVER, databaseHostOf, hostOf, UNKNOWN_HOST } from '../hosts.ts';
import type { Scan } from '../sighting.ts';
import type { Statement } from './statements.ts';

/** The libraries of services: the call that makes a client, and the domain that it calls unless it is given another. */
const CLIENTS: [call: string, host: string][] = [
  ['(?:Async)?OpenAI', 'api.openai.com'],
  ['(?:Async)?Anthropic', 'api.anthropic.com'],
  [
    'genai\\.(?:Client|GenerativeModel)|GoogleGen(?:erative)?AI|(?:bigquery|storage|firestore)\\.Client',
    '*.googleapis.com',
  ],
  ['boto3\\.(?:client|resource)|(?:S3|DynamoDB|Lambda|SQS|SES|BedrockRuntime)Client', '*.amazonaws.com'],
  ['DefaultAzureCredential|AzureOpenAI|BlobServiceClient', '*.azure.com'],
  ['Octokit|Github', 'github.com'],
  ['Stripe|StripeClient', 'api.stripe.com'],
  ['hf_hub_download|snapshot_download|HfApi|InferenceClient|from_pretrained', 'huggingface.co'],
  ['load_dataset|SentenceTransformer', 'huggingface.co'],
  [
    'ChatOpenAI|OpenAIEmbeddings|openai\\.(?:chat\\.completions|images|embeddings|responses)\\.\\w+',
    'api.openai.com',
  ],
  ['ChatAnthropic', 'api.anthropic.com'],
  [
    '(?:AzureCli|ClientSecret|InteractiveBrowser|DeviceCode|ManagedIdentity)Credential|CosmosClient',
    '*.azure.com',
  ],
  ['(?:Public|Confidential)ClientApplication', 'login.microsoftonline.com'],
  ['GraphServiceClient', 'graph.microsoft.com'],
  ['boto3\\.Session', '*.amazonaws.com'],
  ['InstalledAppFlow\\.\\w+|gspread\\.\\w+|vertexai\\.init', '*.googleapis.com'],
  ['CopilotClient', '*.githubcopilot.com'],
  ['Groq', 'api.groq.com'],
  ['Mistral', 'api.mistral.ai'],
  ['ElevenLabs(?:Client)?', 'api.elevenlabs.io'],
  ['replicate\\.run|Replicate', 'api.replicate.com'],
  ['TavilyClient', 'api.tavily.com'],
  ['Firecrawl(?:App)?', 'api.firecrawl.dev'],
  ['Pinecone', 'api.pinecone.io'],
  ['LinearClient', 'api.linear.app'],
  ['SendGridAPIClient', 'api.sendgrid.com'],
  ['Resend', 'api.resend.com'],
  ['JIRA', '*.atlassian.net'],
  ['YouTubeTranscriptApi(?:\\.\\w+)?', 'www.youtube.com'],
  ['yf\\.(?:Ticker|download)', '*.finance.yahoo.com'],
  ['wandb\\.init', 'api.wandb.ai'],
  ['snowflake\\.connector\\.connect', '*.snowflakecomputing.com'],
  ['load_kube_config', 'Kubernetes cluster'],
  [
    '(?:psycopg2?|asyncpg|pymysql|MySQLdb|mysql\\.connector|pyodbc|pymssql|oracledb|cx_Oracle|mongoose)\\.connect|mysql2?\\.create(?:Connection|Pool)|pg\\.(?:Client|Pool)|(?:Mongo|Qdrant|AsyncIOMotor)Client|(?:Strict)?Redis|redis\\.(?:from_url|createClient)|GraphDatabase\\.driver|create_(?:async_)?engine|Elasticsearch',
    DATABASE_SERVER,
  ],
];
const MAKES_CLIENT = new RegExp(`\\b(?:${CLIENTS.map(([call]) => `(${call})`).join('|')})\\(`);

/** Whichever service a client belongs to, it sends its key there. */
const GIVEN_KEY =
  /\b[A-Z]\w{1,40}\(\s{0,40}\{?\s{0,40}(?:api(?:_k|K)ey|(?:access|auth|api)(?:_t|T)oken|credential)\s?[=:]/;

export function scanServiceClients(statement: Statement, scan: Scan): void {
  const { code, offset } = statement;
  const match = MAKES_CLIENT.exec(code);
  const at = match?.index ?? code.search(GIVEN_KEY);
  if (at === -1 || /base_?url|endpoint_url|\b(class|def|function) /i.test(code)) return;
  const service = match ? CLIENTS[match.slice(1).findIndex(Boolean)]?.[1] : UNKNOWN_HOST;
  const host = service === DATABASE_SERVER ? databaseIn(statement) : service;
  if (host) scan.see('contacts-host', host, offset + at);
}

/** The server that a driver is given. With no arguments, or with a file, it stays on this machine. */
function databaseIn({ code, offset, literals }: Statement): string | undefined {
  for (const { text, offset: at } of literals) {
    if (/^(sqlite|duckdb|:memory:)/.test(text)) return undefined;
    const isHost = /\bhost ?[:=] ?["']$/.test(code.slice(Math.max(0, at - offset - 12), at - offset));
    const host = databaseHostOf(text) ?? hostOf(isHost ? `https://${text}` : text);
    if (host) return host;
  }
  return /\(\)\W{0,4}$/.test(code.slice(-8)) ? undefined : DATABASE_SERVER;
}
