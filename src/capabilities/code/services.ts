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
];
const MAKES_CLIENT = new RegExp(`\\b(?:${CLIENTS.map(([call]) => `(${call})`).join('|')})\\(`);

export function scanServiceClients({ code, offset }: Statement, scan: Scan): void {
  const match = MAKES_CLIENT.exec(code);
  if (!match || /base_?url|endpoint_url|\b(class|def|function) /i.test(code)) return;
  const host = CLIENTS[match.slice(1).findIndex(Boolean)]?.[1];
  if (host) scan.see('contacts-host', host, offset + match.index);
}
