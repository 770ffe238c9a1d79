import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, messageOf, SkillsiteError } from '../model/errors.ts';
import { send } from './respond.ts';

const DEFAULT_PORT = 4321;
/** Any other name is some web page's own, pointed here to read a private library. */
const LOOPBACK_HOST = /^(([\w-]+\.)*localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Serves on loopback and gives the origin. With no port asked for, a busy default gives way to a free one. */
export async function listen(handle: Handler, port?: number): Promise<string> {
  const server = createServer((request, response) => {
    if (!LOOPBACK_HOST.test(request.headers.host ?? 'localhost')) {
      send(response, 403, 'refused.txt', 'This server answers only to localhost and 127.0.0.1.');
    } else
      handle(request, response).catch((error: unknown) => send(response, 500, 'error.txt', messageOf(error)));
  });
  try {
    await once(server.listen(port ?? DEFAULT_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    if (port === undefined) return listen(handle, 0);
    throw new SkillsiteError(`Port ${port} is in use.`, 'Choose another with --port, or 0 for any free one.');
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
