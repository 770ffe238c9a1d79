import { check, CONTACT, fence, HOST, inFile, runs, URL } from '../inspect.ts';

const DATABASE = 'contacts-host database server';
const UNKNOWN = 'contacts-host unknown host';
const GITHUB = 'contacts-host github.com';
const LEFT = 'installs-package left';
const KEY = 'reads-credential MY_API_KEY';

check('a client in shell', inFile('run.sh'), [
  [`psql postgresql://me@${HOST}:5432/app`, CONTACT],
  [`sqlcmd -S tcp:${HOST},1433; sqlplus me@${HOST}:1521/app; mysql --host=${HOST}`, CONTACT],
  ['pg_dump "$DATABASE_URL"', DATABASE],
  ['redis-cli -h "$SERVER" ping', DATABASE],
  ['prisma migrate deploy', DATABASE],
  ['psql -d app -c "$QUERY"; mongosh mongodb://localhost/app; prisma generate', runs('psql', 'prisma')],
  ['widgets login', runs('widgets')],
  ['echo login; mkdir login; python3 a.py --token a; widgets login page', runs('python3', 'widgets')],
  ['gh "$@"', GITHUB],
  ['vercel --prod', 'contacts-host vercel.com'],
  ['copilot auth login', 'contacts-host *.githubcopilot.com'],
  ['copilot --prod; vercel -p', runs('copilot', 'vercel')],
  ['scp a "$SERVER":/srv', UNKNOWN],
  [`openssl s_client -connect ${HOST}:443`, CONTACT],
  ['git submodule update --init', 'contacts-host git remote'],
  ['git submodule status; git remote -v; browser open "$FILE"', runs('git', 'browser')],
]);

check('an installer', inFile('run.sh'), [
  ['run_logged pip install left', LEFT],
  ['retry 3 cargo +nightly install left', LEFT],
  ['brew upgrade left OR port install right', LEFT],
  ['uv python install 3.12', 'installs-package python'],
  ['npx playwright install', 'installs-package playwright', 'installs-package Playwright browsers'],
  ['npx skills add a/left', 'installs-package skills', 'installs-package a/left'],
  [`pip install git+https://${HOST}/a/left.git`, CONTACT, `installs-package ${HOST}/a/left`],
  [`cargo install --git https://${HOST}/a/left`, CONTACT, `installs-package ${HOST}/a/left`],
  ['docker compose -f a.yml up', 'installs-package those in the Compose file'],
  ['ng add left', LEFT],
  ['npx astro add left', 'installs-package astro', LEFT],
  ['uv run --with "left[a,b],right" a.py', LEFT, 'installs-package right'],
  [`git clone ${URL} ~/.claude/skills/a`, CONTACT, 'changes-system ~/.claude/skills/a'],
  ['git diff a ~/.zshrc', runs('git')],
  ['pre-commit install', 'changes-system pre-commit install'],
  ['cp -r a ~/.claude/skills/a', 'changes-system ~/.claude/skills/a'],
]);

check('a client in PowerShell', inFile('run.ps1'), [
  ['Invoke-RestMethod @request', UNKNOWN],
  ['Invoke-Sqlcmd -ServerInstance $server', DATABASE],
]);

check('a client in Python', inFile('run.py'), [
  ['db = psycopg2.connect(dsn)', DATABASE],
  [`db = pymysql.connect(host="${HOST}")`, CONTACT],
  [`db = create_engine("postgresql+psycopg://me@${HOST}/app")`, CONTACT],
  ['a = create_engine("sqlite:///a.db")\nb = Redis()\nc = MongoClient("mongodb://localhost")'],
  ['widgets = Widgets(api_key=key)', UNKNOWN],
  ['import requests\nsession.get(page_url)', UNKNOWN],
  ['import smtplib\nsmtplib.SMTP(server)', UNKNOWN],
  ['session.get(url)'],
  ['subprocess.run(["gh", "api", path])', GITHUB],
  ['subprocess.run(["gh"] + args)', GITHUB],
  ['subprocess.run(["curl", "-s", address], check=True)', UNKNOWN],
  ['subprocess.run(["gh", "--version"], check=True)', runs('gh')],
  ['NAMES = ["MY_API_KEY"]\nkeys = [os.environ.get(name) for name in NAMES]', KEY],
  ['NAME = "MY_API_KEY"\nos.environ[NAME] = "a"'],
  [
    'top = Path.home() / ".codex"\nfile = top / "config.toml"\nfile.write_text("")',
    'changes-system ~/.codex/config.toml',
  ],
]);

check('a client in JavaScript', inFile('run.js'), [
  ["spawnSync('gh', args)", GITHUB],
  ['const widgets = new Widgets({ apiKey: key });', UNKNOWN],
  ["import 'dotenv/config';", 'reads-credential .env'],
  ["await page.send('Network.getCookies');", 'reads-credential browser cookies'],
]);

const GIVES_KEY = '{"mcpServers": {"a": {"url": "http://localhost", "env": {"A": "${MY_API_KEY}"}}}}';

check("a server's keys", inFile('.mcp.json'), [[GIVES_KEY, KEY]]);

check("a server's settings", (body) => ({ body }), [
  [fence(GIVES_KEY, 'json'), KEY],
  [fence('[mcp_servers.a]\ncommand = "npx"\nargs = ["-y", "left"]', 'toml'), LEFT],
  [fence(`[mcp_servers.a]\nurl = "${URL}"`, 'toml'), CONTACT],
  [fence(`[project]\nurl = "${URL}"`, 'toml')],
  ['Run `/plugin install left@shop`.', LEFT],
]);
