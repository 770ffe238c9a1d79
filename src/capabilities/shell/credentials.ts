import { credentialFile, isKeyVariable } from '../sensitive.ts';
import type { Call } from './call.ts';

const PRINTS_TOKEN =
  /^(gh auth token|gcloud auth (application-default )?print-\w+-token|az account get-access-token|az keyvault secret show|aws (secretsmanager get-secret-value|ecr get-login-password|configure export-credentials)|security (find-\w+-password|dump-keychain)|secret-tool lookup|op read|vault (kv get|read)|git credential fill|kubectl get secrets?|gcloud secrets versions access|az (storage account keys list|acr credential show)|aws sts get-session-token|(heroku auth:|fly auth )token|op item get|az (ad sp credential reset|(cosmosdb|cognitiveservices account) keys list|aks get-credentials)|aws ssm get-parameters?(?=.* --with-decryption)|bw get|pass show|doppler secrets|gpg --export-secret-keys|get-(secret|azaccesstoken|azkeyvaultsecret|storedcredential))\b/;
const READS_FILES =
  /^(cat|source|\.|head|tail|less|more|grep|rg|awk|sed|cut|jq|base64|xxd|strings|tar|zip|scp|rsync|cp|curl|wget|ssh|ssh-add|openssl|gpg|get-content|gc|type|dotenv|docker|node|bun|nc|dd|od|7z|gzip|http|copy-item|compress-archive|select-string|iwr|irm|invoke-(webrequest|restmethod))$/;

/** The key files that a command reads, and the commands that print a stored token. */
export function credentialsOf({
  name,
  start,
  args,
  offset,
  command,
  inner,
}: Call): { subject: string; offset: number }[] {
  const printing = PRINTS_TOKEN.exec(start)?.[0];
  if (printing) return [{ subject: printing, offset }];
  const variables = name === 'printenv' ? args : /::getenvironmentvariable/.test(name) ? inner : [];
  const key = variables.find(({ text }) => isKeyVariable(text));
  if (key) return [{ subject: key.text, offset }];
  const opened = /::readall|\.uploadfile/.test(name) ? inner : [];
  return [...command.reads, ...opened, ...(READS_FILES.test(name) ? filesRead(name, args) : [])].flatMap(
    ({ text, offset }) => {
      const subject = credentialFile(text.replace(/^([\w-]*=|-d(?=@))?[@<]?/, ''));
      return subject ? { subject, offset } : [];
    },
  );
}

function filesRead(name: string, args: Call['args']): Call['args'] {
  // The last is where a copy goes, and the first is what a search looks for.
  if (/^(cp|scp|rsync|copy-item)$/.test(name)) return args.slice(0, -1);
  const pattern = /^(grep|rg)$/.test(name) ? args.find(({ text }) => !text.startsWith('-')) : undefined;
  const isFilter = (text = '') => /^(--(ex|in)clude|--glob|-[gex]$)/.test(text);
  return args.filter(
    (word, index) =>
      word !== pattern && !isFilter(word.text) && !isFilter(args[index - 1]?.text.replace(/^[^=]*=.*/s, '')),
  );
}
