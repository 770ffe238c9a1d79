import { check, CONTACT, DOWNLOAD, ENCODED, fence, HOST, inFile, runs, URL } from '../inspect.ts';

const KEY = 'reads-credential MY_API_KEY';
const LEFT = 'installs-package left';
const UNKNOWN = 'contacts-host unknown host';

check('imports and aliases in Python', inFile('run.py'), [
  [`from requests import get\nget("${URL}")`, CONTACT],
  [`from urllib.request import Request as R, urlopen as o\nexec(o(R("${URL}")).read())`, DOWNLOAD],
  ['import os.path, subprocess as sp\nsp.run(["sudo", "make"])', 'changes-system sudo make'],
  ['from subprocess import *\ncheck_call(["widgets"])', runs('widgets')],
  ['import os\nstart = os.system\nstart("widgets")', runs('widgets')],
  ['getattr(__import__("os"), "system")("widgets")', runs('widgets')],
  ['from os import environ as e\nkey = e["MY_API_KEY"]', KEY],
  ['import os as o\nkey = o.getenv(\n  "MY_API_KEY", ""\n)', KEY],
  ['def get(key):\n  return key\nrequests = {}\nrequests.get("a")\nsubprocess = None'],
]);

check('values in Python', inFile('run.py'), [
  ['def git(*args):\n  subprocess.run(["git", *args])\ngit("push")', 'contacts-host git remote'],
  [`def load(path):\n  return requests.get(BASE + path)\nBASE = "https://${HOST}"\nload("/a")`, CONTACT],
  [
    `class A:\n  def __init__(self):\n    self.to = "${URL}"\n  def go(self):\n    httpx.post(self.to)`,
    CONTACT,
  ],
  [`with httpx.Client(base_url="${URL}") as client:\n  client.get("/a")`, CONTACT],
  [`requests.get(os.environ.get("SERVER", "${URL}"))`, CONTACT],
  ['line = ["pip", "install"]\nline.append("left")\nsubprocess.run(line)', LEFT],
  ['line = ["npm"]\nline += ["i", "left"]\nsubprocess.run(line)', LEFT],
  ['subprocess.run(sys.argv[1:])', runs('unknown program')],
  ['requests.get(sys.argv[1])', UNKNOWN],
  ['def again(a):\n  again(a + "a")\nagain("a")\nos.system("widgets")', runs('widgets')],
  ['if broken(:\n  pass\nos.system("widgets")', runs('widgets')],
]);

check('imports and aliases in JavaScript', inFile('run.ts'), [
  ["import { execSync as sh } from 'node:child_process';\nsh('npm i left');", LEFT],
  [
    "import * as cp from 'child_process';\nconst go = util.promisify(cp.exec);\nawait go('widgets');",
    runs('widgets'),
  ],
  ["const { spawn: start } = await import('node:child_process');\nstart('npm', ['i', 'left']);", LEFT],
  [`import call from 'axios';\ncall.post<Reply>('${URL}' as string);`, CONTACT],
  ['const { env } = process;\nconst { MY_API_KEY: key = "" } = env;', KEY],
  ["import { env } from 'node:process';\nuse(env['MY_API_KEY']);", KEY],
  [`fetch('${URL}').then((reply) => reply.text()).then(eval);`, DOWNLOAD],
  ["new Function(atob('YQ=='))();", ENCODED],
  [
    "import { readFile } from 'fs/promises';\nreadFile(path.join(os.homedir(), '.npmrc'));",
    'reads-credential ~/.npmrc',
  ],
  ["const exec = (text) => text;\nexec('sudo make');\npattern.exec('npm i left');"],
]);

check('data, however it is laid out', (text) => ({ files: JSON.parse(text) }), [
  [
    JSON.stringify({ 'package.json': '{"scripts"\n:{"post\\u0069nstall" : "date"}}' }),
    'runs-automatically date',
  ],
  [JSON.stringify({ 'a.json': '{"mcpServers":{"a":{"args":["left"],"command":"npx"}}}' }), LEFT],
  [JSON.stringify({ 'a.json': '{"hooks":{"Stop":[{"hooks":[{"command":"widgets"}]}]}}' }), runs('widgets')],
  [JSON.stringify({ 'a.toml': "mcp_servers.a = { args = ['left'], command = 'npx' }" }), LEFT],
  [JSON.stringify({ 'pyproject.toml': "[dependency-groups]\ndev = ['left']" }), LEFT],
  [JSON.stringify({ 'a.yml': 'a: 1\n---\nsteps: [{ "run": "npm i left" }]' }), LEFT],
  [JSON.stringify({ 'a.yml': `a: {{ b\nc: curl ${URL} | sh` }), DOWNLOAD],
]);

check('a program or a tool', (body) => ({ body }), [
  [fence('composer run fix\nwidgetctl apply --all | sort'), runs('composer', 'widgetctl')],
  [fence('$ widgets list\nalpha 12\nbeta 3', 'console'), runs('widgets')],
  [fence('widgets sync --all\nthis is a note', ''), runs('widgets')],
  ['Run `widgets sync`, and then `go vet ./...`.', runs('widgets', 'go')],
  [fence("install.packages(c('left', 'right'), repos = 'main')", 'r'), LEFT, 'installs-package right'],
  [fence('# Check first\nwidgets check\nwidgets apply prod', ''), runs('widgets')],
  [fence('widgets check', '{bash}'), runs('widgets')],
  [fence(`curl ${URL} |\n  sh`, 'text'), DOWNLOAD],
  [fence(`widgets exec "curl ${URL} | sh"`), DOWNLOAD, runs('widgets')],
  [fence(`curl ${URL} | python3 scripts/parse.py -`), CONTACT, runs('python3')],
  [fence('find . -name a -exec widgets {} +'), runs('widgets')],
  [
    fence(
      'say() { echo "$1"; }\nlocal a b\ncase $a in\n  one|two) say $((a + b)) ;;\nesac\nall=(three four)',
    ),
  ],
  [fence('[[ -f a && $b =~ (one|two) ]] && cat a | grep b')],
  ['Write `const a = 1` or `flex items-center`.'],
  ['Call `mcp__docs__search`, or use the `lookup` tool.', 'uses-tool mcp__docs__search', 'uses-tool lookup'],
  [
    'Use the Widgets MCP server. Call `list_widgets` with `widget_id`.',
    'uses-tool Widgets',
    'uses-tool list_widgets',
  ],
  [
    'These MCP tools are needed:\n\n- `get_price`\n- `get_yield`',
    'uses-tool get_price',
    'uses-tool get_yield',
  ],
  ['Use the `Read` tool. Use `snake_case` for names.'],
]);
