import { formatReplay, parseReplay, REPLAY_FORMAT, type Replay } from '../../runtime/replay.ts';
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import { checkSize } from '../../runtime/versioned-json.ts';
import { download } from '../dom.ts';
import type { PlayerOptions } from './options.ts';
import type { Run } from './run.ts';
import type { PlayerWords } from './words.ts';

export function downloadReplay(replay: Replay): void {
  const { games, seed } = replay.setup;
  const name = games.length > 1 ? 'arcade' : games[0].definition.id;
  download(`${name}-${seed}.replay.json`, formatReplay(replay), 'application/json');
}

/** Throws a UserError that says why the file is no replay for this player. */
export async function readReplay(file: File, { library, games }: PlayerOptions): Promise<Replay> {
  checkSize(REPLAY_FORMAT, file.size);
  const known = typeof library === 'function' ? await library() : library;
  return parseReplay(await file.text(), known ?? { games: games.map((game) => game.definition) });
}

/** What the handheld says under its screen when the person is not the one playing. */
export function badgeOf({ driver, session, source }: Run, isPaused: boolean, words: PlayerWords): string {
  if (driver === 'person') return '';
  const state = isPaused ? words.paused : source ? words.replayBadge : words.demoBadge;
  return source ? `${state} ${clockTime(session.ticks)} / ${clockTime(source.input.ticks)}` : state;
}

function clockTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
