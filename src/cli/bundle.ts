import type { Command } from 'commander';
import { importLine, ownFile } from '../authoring/bundle.ts';
import { bundlePage } from '../authoring/bundle-page.ts';
import { pageHtml } from '../authoring/page-html.ts';
import { tryInPage } from '../authoring/page-trial.ts';
import { locatingFailure } from '../authoring/stack-trace.ts';
import { checkWritable, writeAtomically } from '../files/disk.ts';
import type { Rows } from '../kit/game.ts';
import { inLanguage } from '../kit/words.ts';
import { printable, UserError } from '../runtime/errors.ts';
import { resolveSetup, Session, type SessionSetup } from '../runtime/session.ts';
import {
  addGameOptions,
  type ChosenGame,
  chooseGames,
  type GameFlags,
  isAuthorsGame,
  withLauncher,
} from './flags/game-choice.ts';
import { rowsOption } from './flags/values.ts';

interface BundleFlags extends GameFlags {
  readonly out: string;
  readonly rows?: Rows;
}

export function define(command: Command): void {
  command
    .argument('<games...>', "a game's file or project, or a built-in game; several get a menu")
    .requiredOption('--out <file>', 'the HTML file to write');
  addGameOptions(command).addOption(rowsOption()).action(bundle);
}

async function bundle(names: readonly string[], flags: BundleFlags): Promise<void> {
  checkWritable(flags.out);
  // A browser opens nothing else as a page, and a slip such as `--out game.ts` must not cost the source.
  if (!/\.html?$/i.test(flags.out)) throw new UserError(`${printable(flags.out)}: the name must end in .html.`);
  const games = await chooseGames(names, flags);
  const choices = { language: flags.lang, rows: flags.rows };
  const setup = resolveSetup({ ...choices, games: withLauncher(games) });
  // The author should learn of a game that cannot start before its players do.
  for (const game of games.filter(isAuthorsGame)) {
    locatingFailure(() => new Session({ ...setup, games: [game] }));
    await tryInPage(game.file, game.options ?? {}, { language: setup.language, rows: setup.rows });
  }

  const title = inLanguage(setup.games[0].definition.title, setup.language);
  const files = games.map(({ file }) => file);
  const html = pageHtml(title, await bundlePage(entryFor(games, choices), files));
  writeAtomically(flags.out, html);
  const kilobytes = Math.ceil(Buffer.byteLength(html) / 1000);
  console.log(`Wrote ${printable(flags.out)} (${kilobytes} kB). Open it in a browser, or upload it to a game site.`);
}

function entryFor(games: readonly ChosenGame[], choices: Omit<SessionSetup, 'games'>): string {
  const setups = games.map(({ definition, options = {} }, index) => {
    const pack = definition.kind === 'pixels' && definition.levels?.text;
    const levels = pack ? `.levels.load(${JSON.stringify(pack)})` : '';
    return `{ definition: game${index}${levels}, options: ${JSON.stringify(options)} }`;
  });
  const menu = [
    importLine('{ launcher }', ownFile('games/launcher/game.ts')),
    'games.unshift({ definition: launcher(games.map((game) => game.definition)) });',
  ];
  return [
    importLine('{ start }', ownFile('web/standalone/main.ts')),
    ...games.map(({ file }, index) => importLine(`game${index}`, file)),
    `const games = [${setups.join(', ')}];`,
    ...(games.length > 1 ? menu : []),
    `start({ ...${JSON.stringify(choices)}, games });`,
  ].join('\n');
}
