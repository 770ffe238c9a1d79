import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { onTestFinished } from 'vitest';

// git would send even a loopback request through the machine's proxy.
process.env.no_proxy = '127.0.0.1';

/** A loopback server that lasts as long as the test. With `login`, it asks for that "user:password". */
export async function serve(answer, login) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    if (!login || request.headers.authorization === `Basic ${btoa(login)}`) answer(request, response);
    else response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}`, requests };
}

/** Answers from `{ path: bytes }`, which the test may change later. */
export const fromFiles = (files) => (request, response) => {
  const body = files[decodeURIComponent(request.url.split('?')[0].slice(1))];
  response.writeHead(body === undefined ? 404 : 200).end(body);
};

/** Answers with git's own HTTP server, which has the repository at `/<its folder's name>`. */
export const fromGit = (repository) => (request, response) => {
  const [path, query = ''] = request.url.split('?');
  const backend = spawn('git', ['http-backend'], {
    env: {
      ...process.env,
      GIT_PROJECT_ROOT: dirname(repository),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: request.headers['content-type'],
    },
  });
  request.pipe(backend.stdin).on('error', () => undefined);
  void backend.stdout.toArray().then((chunks) => {
    const output = Buffer.concat(chunks);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('latin1', 0, end).split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
  });
};

export const digestOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** Takes files as `makeFolder` does, or header fields, and writes paths that no real tool would. */
export function tarGz(files) {
  const blocks = Object.entries(files).flatMap(([path, value]) => {
    const body = Buffer.from(value.target || value.type ? '' : (value.content ?? value));
    const type = value.type ?? (value.target ? 'SymbolicLink' : 'File');
    const header = new Header({
      path,
      type,
      linkpath: value.target,
      size: body.length,
      mode: value.mode ?? 0o644,
    });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}
