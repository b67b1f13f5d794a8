// A small static server. It answers from files held in memory, so no request can name anything else on the disk.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';
import { UserError } from '../runtime/errors.ts';

/** Contents by path, such as "assets/index.js". */
export type Files = Map<string, string | Uint8Array>;

export interface Certificate {
  readonly key: string;
  readonly cert: string;
}

export interface ServerOptions {
  /** Looked up at each request, so they may change while the server runs. */
  readonly files: Files;
  /** 0 takes any free port. */
  readonly port: number;
  /** The address to listen on. The default is loopback. */
  readonly host?: string;
  /** Serves HTTPS with this. */
  readonly certificate?: Certificate;
  /** Sees each request first, and returns true when it has taken it. */
  intercept?(request: IncomingMessage, response: ServerResponse): boolean;
}

export interface RunningServer {
  readonly host: string;
  readonly port: number;
  /** For a browser on this machine. */
  readonly url: string;
  close(): Promise<void>;
}

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.webmanifest': 'application/manifest+json',
};

export function readFolder(folder: string): Files {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path)]));
}

/** Throws a UserError when the port is busy or forbidden. */
export async function serveFiles(options: ServerOptions): Promise<RunningServer> {
  const { files, host = '127.0.0.1', certificate, intercept } = options;
  const onRequest = (request: IncomingMessage, response: ServerResponse): void => {
    if (!intercept?.(request, response)) answer(files, request, response);
  };
  const server = certificate ? createSecureServer(certificate, onRequest) : createServer(onRequest);
  try {
    await once(server.listen(options.port, host), 'listening');
  } catch (error) {
    throw explainRefusal(error as NodeJS.ErrnoException, options.port);
  }
  const { address, port } = server.address() as AddressInfo;
  return {
    host: address,
    port,
    url: `${certificate ? 'https' : 'http'}://localhost:${port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

function answer(files: Files, request: IncomingMessage, response: ServerResponse): void {
  const path = (request.url ?? '/').replace(/\?.*/s, '').replace(/\/$/, '/index.html').slice(1);
  const content = files.get(path);
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  } else if (files.has(`${path}/index.html`)) {
    response.writeHead(301, { Location: `/${path}/` }).end();
  } else if (content === undefined) {
    response.writeHead(404, { 'Content-Type': 'text/plain' }).end('There is no such page. The arcade is at /.\n');
  } else {
    response.writeHead(200, {
      'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'Content-Length': Buffer.byteLength(content),
      'Cache-Control': 'no-cache',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end(content);
  }
}

function explainRefusal(error: NodeJS.ErrnoException, port: number): Error {
  const advice = 'Choose another with --port, or any free one with --port 0.';
  if (error.code === 'EADDRINUSE') return new UserError(`Port ${port} is busy. ${advice}`);
  if (error.code === 'EACCES') return new UserError(`You have no permission to listen on port ${port}. ${advice}`);
  return error;
}
