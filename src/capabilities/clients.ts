// All that is known of particular programs and libraries. A program that is missing here is still reported, as a
// command that is run, so a row only adds detail.
import { DATABASE_SERVER, GIT_REMOTE, UNKNOWN_HOST } from './hosts.ts';

export type Effect =
  /** Calls the host that is the row's subject. */
  | 'contacts'
  /** Is given an address, and gives what it finds there. */
  | 'downloads'
  /** Is given a host or an address. */
  | 'connects'
  | 'queries-database'
  /** Installs the packages that follow, or else the row's subject. */
  | 'installs'
  | 'installs-subject'
  /** Runs the package that follows. */
  | 'runs-package'
  | 'gives-credential'
  | 'changes-system'
  | 'starts-program'
  /** Runs the code that it is given. The subject is its language, if that is one that is read. */
  | 'interprets'
  | 'evaluates'
  | 'decodes'
  | 'reads'
  | 'writes'
  /** Writes the last path that it is given. */
  | 'copies'
  | 'deletes'
  /** Is known only to be a program, which tells its commands from other code spans. */
  | 'runs'
  /** Is a file or text tool, or a part of the shell. */
  | 'is-ordinary';

export interface Client {
  does: Effect;
  subject?: string;
  /**
   * Commands, with commas between. A word lists choices with `|`, `*` is any word or ending, and `!a|b` is any word but
   * those. An option may stand anywhere.
   */
  commands: string;
  /** Functions of Python and JavaScript, with spaces between. A module stands for all in it, and `.name` for a method. */
  calls?: string;
}

const row = (does: Effect, commands: string, calls?: string): Client => ({ does, commands, calls });
const about = (does: Effect) => (subject: string, commands: string, calls?: string) => ({
  does,
  subject,
  commands,
  calls,
});
const [service, installer, setup, interpreter] = [
  about('contacts'),
  about('installs'),
  about('installs-subject'),
  about('interprets'),
];

/** Starts the subject that stands for all the packages of a file. */
export const LISTED_IN = 'those in ';

export const CLIENTS: Client[] = [
  service(
    'github.com',
    'gh !config|alias|completion|help|version|auth|extension, gh auth login|refresh|status, gh extension install|upgrade, trufflehog github',
    'github.Github Github Octokit octokit @octokit',
  ),
  service('gitlab.com', 'glab api|mr|issue|repo|ci|release', 'gitlab.Gitlab'),
  service(
    GIT_REMOTE,
    'git clone|fetch|pull|push|ls-remote, git submodule add|update, git remote update|prune|show, git lfs|subtree pull|push|fetch, gt submit|sync',
  ),
  service(
    '*.amazonaws.com',
    'aws !configure|help *, cdk|sam|amplify|eb deploy|bootstrap|destroy|diff|sync|delete|logs|push, eksctl create|delete|get|upgrade',
    'boto3 @aws-sdk aws-sdk',
  ),
  service(
    '*.azure.com',
    'az login|rest, az !config|extension|bicep|version|upgrade|find *, azd|swa up|down|deploy|provision|auth|login|monitor|pipeline, func azure, azcopy copy|sync|login|list, *-Az',
    'azure @azure DefaultAzureCredential AzureOpenAI openai.AzureOpenAI',
  ),
  service(
    '*.googleapis.com',
    'gcloud !config|components|help *, gsutil *, bq query|ls|show|load|mk|rm, firebase deploy|login|projects:*|apps:*|functions:*|firestore:*|hosting:*, gemini -p|--prompt, gws|clasp drive|gmail|calendar|sheets|docs|push|pull|deploy|login',
    'google.cloud google.genai google.generativeai googleapiclient google_auth_oauthlib gspread vertexai genai googleapis @google @google-cloud firebase_admin firebase-admin',
  ),
  service(
    'graph.microsoft.com',
    'm365|mgc !cli|help|version, *-Mg',
    'msgraph @microsoft.microsoft-graph-client',
  ),
  service('login.microsoftonline.com', '', 'msal'),
  service('*.microsoft.com', 'atk|teamsapp provision|deploy|publish|auth'),
  service(
    '*.dynamics.com',
    'pac auth|env|org|connection *, pac code|pcf|solution push|add-data*|import|export',
  ),
  service('*.sharepoint.com', '*-PnP, *-SPO'),
  service('outlook.office365.com', 'connect-exchangeonline|connect-ippssession, *-EXO'),
  service('api.powerbi.com', '*-PowerBI'),
  service('api.fabric.microsoft.com', 'fab api|auth|ls|get|export|import|job'),
  service('*.oraclecloud.com', 'oci !setup *'),
  service(
    'cloud provider',
    'terraform|tofu|terragrunt plan|apply|destroy|import|query|refresh|test, pulumi up|preview|destroy|import, serverless|sls|sst deploy|remove',
  ),
  service(
    'package index',
    'terraform|tofu init, twine|uv|poetry|gem upload|publish|push, dotnet nuget|package push|search, pip index',
  ),
  service('container registry', 'docker|podman push|login'),
  service(
    'Kubernetes cluster',
    'kubectl|oc !config|version|kustomize|completion|krew|explain, helm install|upgrade|uninstall|rollback|list|status, argocd|flux|velero|istioctl app|get|bootstrap|reconcile|backup|restore|install|analyze',
    'kubernetes @kubernetes',
  ),
  service('registry.npmjs.org', 'npm|pnpm|yarn publish|view|audit|outdated|search|login'),
  service('crates.io', 'cargo publish|search'),
  service('api.cloudflare.com', 'wrangler !dev|init|types|docs, cloudflared tunnel'),
  service(
    'vercel.com',
    'vercel deploy|env|link|login|pull|logs|domains|whoami|ls|inspect|promote|rollback, vercel --prod',
  ),
  service('netlify.com', 'netlify deploy|login|link|status|init|env:*|sites:*'),
  service('supabase.com', 'supabase login|link, supabase db|functions push|deploy'),
  service('shopify.com', 'shopify theme|app push|pull|dev|deploy'),
  service('api.render.com', 'render login|deploys|services|logs|whoami|workspace'),
  service('fly.io', 'fly|flyctl deploy|launch|secrets|logs|status'),
  service('heroku.com', 'heroku create|config*|logs|run|ps*'),
  service('railway.com', 'railway up|login|link|logs|variables'),
  service('api.digitalocean.com', 'doctl apps|compute|databases|kubernetes'),
  service('ngrok.com', 'ngrok http|tcp|start'),
  service('expo.dev', 'eas !config|help|diagnostics'),
  service('api.stripe.com', 'stripe listen|trigger|login', 'stripe Stripe'),
  service('sentry.io', 'sentry-cli releases|sourcemaps|issues|login|send-event'),
  service('snyk.io', 'snyk test|monitor|auth|code|container'),
  service('semgrep.dev', 'semgrep ci|login'),
  service('*.atlassian.net', 'acli|jira jira|confluence|issue|sprint|epic', 'jira.JIRA atlassian'),
  service(
    '*.salesforce.com',
    'sf|sfdx org|data|apex|force:*, sf project deploy|retrieve',
    'simple_salesforce jsforce',
  ),
  service('*.snowflakecomputing.com', 'snow sql|object|stage|app', 'snowflake.connector'),
  service('*.databricks.com', 'databricks jobs|clusters|workspace|fs, databricks bundle deploy|run'),
  service(
    'huggingface.co',
    'hf|huggingface-cli download|upload|login|auth|repo|jobs',
    'huggingface_hub datasets.load_dataset sentence_transformers .from_pretrained @huggingface',
  ),
  service('ollama.com', 'ollama pull|push'),
  service('*.openai.com', 'codex exec|review'),
  service('api.openai.com', '', 'openai OpenAI AsyncOpenAI langchain_openai @langchain.openai'),
  service('api.anthropic.com', 'claude -p|--print', 'anthropic Anthropic langchain_anthropic @anthropic-ai'),
  service(
    '*.githubcopilot.com',
    'copilot -p|--prompt, copilot login, copilot auth login',
    'copilot.CopilotClient @github.copilot-sdk',
  ),
  service('api.groq.com', '', 'groq groq-sdk'),
  service('api.mistral.ai', '', 'mistralai @mistralai'),
  service('api.elevenlabs.io', '', 'elevenlabs @elevenlabs'),
  service('api.replicate.com', '', 'replicate'),
  service('api.tavily.com', '', 'tavily @tavily'),
  service('api.firecrawl.dev', '', 'firecrawl'),
  service('api.pinecone.io', '', 'pinecone @pinecone-database'),
  service('api.linear.app', '', '@linear'),
  service('api.sendgrid.com', '', 'sendgrid @sendgrid'),
  service('api.resend.com', '', 'resend'),
  service('slack.com', '', 'slack_sdk @slack'),
  service(
    'eutils.ncbi.nlm.nih.gov',
    'esearch|efetch|elink',
    'Bio.Entrez.esearch Bio.Entrez.efetch Bio.Entrez.elink Bio.Entrez.esummary',
  ),
  service('www.youtube.com', '', 'youtube_transcript_api'),
  service('*.finance.yahoo.com', '', 'yfinance'),
  service('api.wandb.ai', 'wandb login|sync|sweep|agent|artifact', 'wandb.init'),
  service('www.kaggle.com', 'kaggle datasets|competitions|kernels|models'),
  service('modal.com', 'modal run|deploy|serve|setup'),
  service('console.neon.tech', 'neon|neonctl auth|projects|branches|connection-string'),
  service('api.planetscale.com', 'pscale auth|database|branch|connect|shell'),
  service('api.turso.tech', 'turso auth|db'),
  service('convex.dev', 'convex dev|deploy|run'),
  service('api.twilio.com', 'twilio api:*|login|phone-numbers*', 'twilio'),
  service('circleci.com', 'circleci orb|context|pipeline|project'),
  service('marketplace.visualstudio.com', 'vsce publish|login'),
  service('cloud.nx.app', 'nx-cloud *, nx connect|login'),
  service(
    DATABASE_SERVER,
    'prisma migrate dev|deploy|reset|status, prisma db, drizzle-kit|alembic|flyway|liquibase|dbt push|migrate|upgrade|downgrade|update|run|build, dotnet ef database',
  ),
  service(
    UNKNOWN_HOST,
    'ansible-playbook *, vault kv|read|write|login, rclone copy|sync|move|ls|mount, send-mailmessage|enter-pssession',
    'paramiko.SSHClient yt_dlp.YoutubeDL',
  ),

  row(
    'downloads',
    'curl|wget|aria2c|http|https|xh|iwr|irm|invoke-webrequest|invoke-restmethod|start-bitstransfer',
    'requests httpx aiohttp urllib3 urllib.request urlopen urlretrieve feedparser.parse fetch node-fetch undici axios got ky http.get http.request https.get https.request .goto',
  ),
  row(
    'connects',
    'ssh|sftp|nc|ncat|netcat|telnet|ftp|ping|dig|nslookup|whois|traceroute|mtr|nmap|ssh-copy-id|ssh-keyscan|test-netconnection|websocat|wscat|lighthouse|pa11y|axe|yt-dlp|youtube-dl|grpcurl|lynx|w3m|ab|wrk|hey|autocannon, openssl s_client',
    'http.client.HTTPConnection http.client.HTTPSConnection smtplib.SMTP smtplib.SMTP_SSL imaplib.IMAP4 imaplib.IMAP4_SSL ftplib.FTP ftplib.FTP_TLS socket.create_connection websockets.connect WebSocket EventSource',
  ),
  row(
    'queries-database',
    'psql|pgcli|pg_dump|pg_dumpall|pg_restore|pg_isready|pgbench|mysql|mysqldump|mysqladmin|mysqlsh|mariadb|redis-cli|mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|sqlcmd|invoke-sqlcmd|bcp|sqlplus|cqlsh|cypher-shell|clickhouse-client',
    'psycopg.connect psycopg2.connect asyncpg.connect pymysql.connect MySQLdb.connect mysql.connector.connect pyodbc.connect pymssql.connect oracledb.connect sqlalchemy.create_engine create_engine pymongo.MongoClient mongodb.MongoClient MongoClient mongoose.connect redis.Redis redis.from_url redis.createClient neo4j.GraphDatabase.driver elasticsearch.Elasticsearch qdrant_client.QdrantClient pg.Client pg.Pool mysql2.createConnection mysql2.createPool',
  ),

  installer(`${LISTED_IN}package.json`, 'npm|pnpm|bun|yarn install|i|add|ci|update|up, yarn global add'),
  installer(
    `${LISTED_IN}pyproject.toml`,
    'pip install|download, uv pip install, uv|poetry|pdm|pixi add|sync|install',
  ),
  installer(`${LISTED_IN}Pipfile`, 'pipenv install'),
  installer(`${LISTED_IN}composer.json`, 'composer install|update|require, composer global require'),
  installer(`${LISTED_IN}Gemfile`, 'bundle install|add'),
  installer(`${LISTED_IN}go.mod`, 'go install|get, go mod download|tidy'),
  installer(`${LISTED_IN}Cargo.toml`, 'cargo install|binstall|add|fetch'),
  installer(`${LISTED_IN}Podfile`, 'pod install'),
  installer(`${LISTED_IN}pubspec.yaml`, 'flutter|dart pub get|add'),
  installer(`${LISTED_IN}.gitmodules`, 'forge install'),
  row(
    'installs',
    'brew|apt|apt-get|dnf|yum|zypper|snap|port|winget|choco|scoop|opam|cabal|luarocks|pecl|nuget|vcpkg|mise|asdf|microdnf|tlmgr|gem|pipx|conda|mamba|micromamba|expo|sdk|conan|deno|ansible-galaxy|/plugin install, apk|deno|ng|nx|astro|skills add, pacman -s|-sy|-syu, brew|winget|choco|pipx upgrade|reinstall|inject, uv tool install|upgrade, dotnet add package, dotnet add * package, dotnet package add, dotnet tool|new|workload install|update, gh|az|azd|gemini extension|extensions|ext install|add, gcloud|kubectl|helm|sf|heroku|claude|copilot|wp|ansible-galaxy|rustup components|krew|plugin|plugins|theme|package|collection|role|toolchain install, rustup component|target add, codeql pack download, spacy download, ollama|docker|podman pull, code --install-extension, install-module|install-package|install-psresource|install-script|update-module',
  ),
  setup(`${LISTED_IN}the environment file`, 'conda|mamba env create|update'),
  setup(`${LISTED_IN}the project file`, 'dotnet restore'),
  setup(`${LISTED_IN}dotnet-tools.json`, 'dotnet tool restore'),
  setup(`${LISTED_IN}mix.exs`, 'mix deps.get'),
  setup(`${LISTED_IN}qlpack.yml`, 'codeql pack install'),
  setup(`${LISTED_IN}Brewfile`, 'brew bundle'),
  setup(`${LISTED_IN}the Compose file`, 'docker compose up|pull, docker-compose up|pull'),
  setup('Playwright browsers', 'playwright install'),
  setup('python', 'pyenv install, uv python install'),
  setup('node', 'nvm|fnm install'),
  setup('ruby', 'rbenv install'),
  setup('bicep', 'az bicep install|upgrade'),
  row(
    'runs-package',
    'npx|bunx|pnpx|uvx|dnx, pnpm|yarn dlx, npm exec, bun x, pipx|docker|podman run, uv tool run, npm|pnpm|yarn|bun create, npm init',
  ),

  row(
    'gives-credential',
    'gh|fly auth token, heroku auth:token, gcloud auth print-*, gcloud auth application-default print-*, gcloud secrets versions access, az account get-access-token, az keyvault secret show, az storage|cognitiveservices account keys list, az cosmosdb keys list, az acr credential show, az ad sp credential reset, az aks get-credentials, aws secretsmanager|ecr|configure|sts get-secret-value|get-login-password|export-credentials|get-session-token, aws ssm --with-decryption, security find-generic-password|find-internet-password|dump-keychain, secret-tool lookup, op|vault read, op item get, vault kv get, git credential fill, kubectl get secret|secrets, bw get, pass show, doppler secrets, gpg --export-secret-keys, get-secret|get-azaccesstoken|get-azkeyvaultsecret|get-storedcredential',
    'keyring.get_password keytar.getPassword browser_cookie3',
  ),
  {
    ...row('gives-credential', '', 'dotenv.load_dotenv dotenv.dotenv_values dotenv.config load_dotenv'),
    subject: '.env',
  },
  row(
    'changes-system',
    'crontab *, crontab -|-e|-r, launchctl load|bootstrap|submit|enable, systemctl enable|disable|mask|start|stop|restart, brew services start|restart, schtasks /create, reg add|delete, defaults write, sc create, netsh *, sysctl -w, su -, setx|chsh|spctl|register-scheduledtask|new-service|set-executionpolicy|set-mppreference|add-mppreference|set-itemproperty|new-itemproperty, start-process -verb, npm|pnpm|yarn|pip|claude|codex|gemini|copilot config set, npm set, go env -w, git config --global|--system * *, git config core.hookspath *, pre-commit|prek|lefthook install, code --add-mcp, dotnet dev-certs --trust, mkcert -install, claude|codex|gemini|copilot mcp add*|remove, claude|copilot|gemini plugin|extensions install, claude|codex|copilot plugin marketplace add',
  ),

  row(
    'starts-program',
    '',
    'subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.getoutput subprocess.getstatusoutput subprocess.Popen os.system os.popen os.execv os.execvp os.execlp pty.spawn pexpect asyncio.create_subprocess_exec asyncio.create_subprocess_shell child_process execSync execFileSync spawnSync .execSync .execFileSync .spawnSync execa shelljs.exec cross-spawn zx.$ bun.$ Bun.$ Bun.spawn Bun.spawnSync Deno.Command',
  ),
  interpreter('shell', 'sh|bash|zsh|ksh|dash|fish|${shell}'),
  interpreter('powershell', 'pwsh|powershell'),
  interpreter('python', 'python|py'),
  interpreter('javascript', 'node|bun|deno|tsx'),
  row('interprets', 'ruby|perl|php|java|osascript|rscript|lua|start-process|dpkg|rpm|msiexec|installer'),
  row('evaluates', 'eval|source|.|iex|invoke-expression', 'eval exec Function vm pickle.loads marshal.loads'),
  row(
    'decodes',
    'base64|base32|xxd|openssl -d|--decode|-r, rev',
    'base64.b64decode base64.urlsafe_b64decode base64.b32decode base64.b85decode binascii.unhexlify bytes.fromhex codecs.decode zlib.decompress gzip.decompress atob String.fromCharCode',
  ),
  row(
    'reads',
    '',
    'open io.open .open .read_text .read_bytes fs.readFile fs.readFileSync fs.createReadStream Bun.file Deno.readTextFile',
  ),
  row(
    'writes',
    'tee|nano|vi|vim|chmod|chown|add-content|set-content|out-file, sed -i*|--in-place*',
    '.write .write_text .write_bytes fs.writeFile fs.writeFileSync fs.appendFile fs.appendFileSync fs.createWriteStream Bun.write Deno.writeTextFile',
  ),
  row(
    'copies',
    'cp|mv|ln|install|rsync|scp|copy-item|move-item, git clone',
    'shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move fs.copyFile fs.copyFileSync fs.cpSync',
  ),
  row(
    'deletes',
    'rm|rmdir|shred|remove-item, find -delete',
    'shutil.rmtree os.remove os.unlink .unlink fs.rm fs.rmSync fs.unlink fs.unlinkSync',
  ),

  row(
    'runs',
    'make|cmake|just|mvn|mvnw|gradle|gradlew|rustc|gcc|clang|swift|xcodebuild|msbuild|pytest|ruff|mypy|black|tox|eslint|prettier|tsc|jest|vitest|rspec|rails|rake|phpunit|ansible|sqlite3|ffmpeg|magick|pandoc|adb|tmux',
  ),
  row(
    'is-ordinary',
    'cat|head|tail|less|more|grep|egrep|fgrep|rg|ag|fd|find|ls|tree|sed|awk|cut|tr|sort|uniq|wc|diff|cmp|comm|join|paste|column|nl|tac|rev|fold|split|jq|yq|tee|cp|mv|ln|install|rm|rmdir|mkdir|mktemp|touch|chmod|chown|stat|file|du|df|tar|zip|unzip|gzip|gunzip|zcat|base64|xxd|od|hexdump|strings|iconv|md5sum|shasum|sha256sum|basename|dirname|realpath|readlink|pwd|cd|pushd|popd|dir|date|sleep|seq|bc|expr|echo|printf|printenv|read|mapfile|readarray|test|true|false|which|where|type|hash|uname|whoami|id|nproc|tput|clear|man|set|unset|shift|shopt|trap|wait|exit|break|continue|let|alias|umask|ulimit|getopts|eval|source|.|for|case|select|function|in|fi|done|esac|typeset|command|hostname|write-host|write-output|write-warning|write-error|cls|rem|ren|call|exist|copy|del',
  ),
];
