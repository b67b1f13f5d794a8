// The server of `oledcade dev`. A save takes two ways to the page: a quick build to play, and then the slow check.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { sep } from 'node:path';
import { ownFile } from '../authoring/bundle.ts';
import { bundlePage } from '../authoring/bundle-page.ts';
import { findDarkArt } from '../authoring/dark-art.ts';
import { importedPaths } from '../authoring/imports.ts';
import { findMisreadText } from '../authoring/misread-text.ts';
import { pageHtml } from '../authoring/page-html.ts';
import type { Language } from '../kit/words.ts';
import { type Files, type RunningServer, serveFiles } from '../server/static-server.ts';
import { type DevState, EVENTS_PATH, LOCATE_PATH, toProblem } from '../web/dev/protocol.ts';
import { buildGame, type GameModule, problemsOf } from './build.ts';
import { Checker } from './checker.ts';
import { Watcher } from './watcher.ts';

export interface DevOptions {
  readonly port: number;
  readonly seed?: number;
  readonly lang?: Language;
  readonly compiler?: string;
}

/** A page may still be fetching, or running, a module that is no longer the newest. */
const MODULES_KEPT = 8;
/** The pages hold the author's source, so another site's name that has been pointed at this machine gets none. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export async function startDevServer(file: string, options: DevOptions): Promise<RunningServer> {
  const page = await bundlePage(`import ${JSON.stringify(ownFile('web/dev/main.ts'))};`);
  const files: Files = new Map([['index.html', pageHtml('oledcade dev', page)]]);
  const project = new Project(file, options, files);
  const server = await serveFiles({ files, port: options.port, intercept: (...both) => project.answer(...both) });
  project.watch();
  return {
    ...server,
    close() {
      project.close();
      return server.close();
    },
  };
}

class Project {
  private state: DevState;
  private readonly listeners = new Set<ServerResponse>();
  private readonly modules: GameModule[] = [];
  private readonly watcher = new Watcher();
  private readonly checker: Checker;

  constructor(
    private readonly file: string,
    { seed, lang, compiler }: DevOptions,
    private readonly files: Files,
  ) {
    const folder = process.cwd() + sep;
    this.state = { file, folder, seed, language: lang, buildProblems: [], boardProblems: [], isChecking: true };
    this.checker = new Checker({ file, language: lang, compiler }, (findings) =>
      this.publish({ ...findings, isChecking: false }),
    );
  }

  watch(): void {
    this.checker.warmUp();
    void this.watcher.start(
      () => importedPaths(this.file),
      () => this.rebuild(),
    );
  }

  close(): void {
    this.watcher.stop();
    this.checker.stop();
  }

  /** Says whether it has taken the request. */
  answer(request: IncomingMessage, response: ServerResponse): boolean {
    const [path, query] = (request.url ?? '').split('?');
    if (!LOOPBACK_HOST.test(request.headers.host ?? '')) {
      response.writeHead(403, { 'Content-Type': 'text/plain' }).end('Open this page as http://localhost.\n');
    } else if (path === EVENTS_PATH) {
      response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-cache' });
      response.on('close', () => this.listeners.delete(response));
      this.listeners.add(response);
      this.send(response);
    } else if (path === LOCATE_PATH) {
      const stack = new URLSearchParams(query).get('stack') ?? '';
      const place = this.modules.map((module) => module.locate(stack)).find(Boolean) ?? null;
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(place));
    } else {
      return false;
    }
    return true;
  }

  private async rebuild(): Promise<void> {
    this.checker.forget();
    try {
      const module = await buildGame(this.file);
      this.keep(module);
      const misread = [...findMisreadText(this.file), ...findDarkArt(this.file)].map(toProblem);
      this.publish({ module: `/${module.name}`, misread, buildProblems: [], isChecking: true });
      this.checker.check();
    } catch (error) {
      this.publish({ buildProblems: problemsOf(error), boardProblems: [], isChecking: false });
    }
  }

  private keep(module: GameModule): void {
    this.modules.unshift(module);
    this.files.set(module.name, module.text);
    for (const { name } of this.modules.splice(MODULES_KEPT)) this.files.delete(name);
  }

  private publish(change: Partial<DevState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) this.send(listener);
  }

  private send(listener: ServerResponse): void {
    listener.write(`retry: 500\ndata: ${JSON.stringify(this.state)}\n\n`);
  }
}
