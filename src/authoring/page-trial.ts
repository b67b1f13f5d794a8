// Starts a game without Node's globals, as a page will, so that `bundle` writes no page that cannot start.
import { runInNewContext } from 'node:vm';
import { CompileError } from '../compiler/diagnostics.ts';
import { printable, UserError } from '../runtime/errors.ts';
import type { ChosenOptions } from '../runtime/options.ts';
import type { SessionSetup } from '../runtime/session.ts';
import { bundleGames, importLine, outputText, ownFile, WITHOUT_NODE } from './bundle.ts';
import { placeInBundle } from './stack-trace.ts';

const NAME = 'page-trial.js';
const NODE_ONLY = ['process', 'Buffer', 'global', 'setImmediate', 'clearImmediate'];
/** Code that asks for one of these may take another way in a real page. */
const PAGE_ONLY = ['window', 'self', 'document', 'navigator', 'location', 'localStorage', 'sessionStorage'];

/** For a game that is known to start in Node. Throws when it cannot start in a page. */
export async function tryInPage(
  file: string,
  options: ChosenOptions,
  choices: Omit<SessionSetup, 'games'>,
): Promise<void> {
  const entry = [
    importLine('definition', file),
    importLine('{ Session }', ownFile('runtime/session.ts')),
    `new Session({ ...${JSON.stringify(choices)}, games: [{ definition, options: ${JSON.stringify(options)} }] });`,
  ].join('\n');
  const { outputFiles } = await bundleGames(
    { entry, games: [file] },
    {
      platform: 'browser',
      format: 'iife',
      define: { 'process.env.NODE_ENV': '"production"' },
      sourcemap: 'external',
      outfile: NAME,
    },
  );
  const error = failureOf(outputText(outputFiles, '.js'));
  if (!error) return;
  const problem = `This works in Node, but stops the game in a web page: ${error.message}.`;
  const place = placeInBundle(error.stack ?? '', { name: NAME, map: outputText(outputFiles, '.map') });
  if (place) throw new CompileError([{ problem, fix: WITHOUT_NODE, ...place }]);
  throw new UserError(printable(`${file}: ${problem} ${WITHOUT_NODE}`));
}

/** There is none when only a real page could tell. */
function failureOf(script: string): Error | undefined {
  let asksForPage = false;
  const globals = sharedGlobals();
  const ask = (): void => {
    asksForPage = true;
  };
  for (const name of PAGE_ONLY) Object.defineProperty(globals, name, { get: ask });
  try {
    runInNewContext(script, globals, { filename: NAME, displayErrors: false });
    return undefined;
  } catch (error) {
    return asksForPage ? undefined : (error as Error);
  }
}

/** What Node and pages both add to JavaScript, such as `URL`. Node's run has had its effects, so this one has none. */
function sharedGlobals(): object {
  const known = [...runInNewContext('Object.getOwnPropertyNames(globalThis)'), ...NODE_ONLY, ...PAGE_ONLY];
  const names = Object.getOwnPropertyNames(globalThis).filter((name) => !known.includes(name));
  const inert = { setTimeout: () => 0, setInterval: () => 0, fetch: () => new Promise(() => {}) };
  return { ...Object.fromEntries(names.map((name) => [name, Reflect.get(globalThis, name)])), ...inert };
}
