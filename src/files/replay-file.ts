import { LIBRARY } from '../games/index.ts';
import { UserError } from '../runtime/errors.ts';
import { formatReplay, parseReplay, REPLAY_FORMAT, type Replay } from '../runtime/replay.ts';
import { type GameSetup, withoutLauncher } from '../runtime/session.ts';
import { readLimited, writeAtomically } from './disk.ts';
import { namingFile } from './failure.ts';

/** Reads a replay. When the user named games too, it must be a replay of one of those. */
export function readReplayFile(path: string, named: readonly GameSetup[] = []): Replay {
  return namingFile(path, () => {
    const definitions = named.map((game) => game.definition);
    const others = LIBRARY.games.filter((game) => !definitions.some(({ id }) => id === game.id));
    const replay = parseReplay(readLimited(path, REPLAY_FORMAT), {
      ...LIBRARY,
      games: [...definitions, ...others],
      whenMissing: 'Name its file or project too.',
    });
    const recorded = withoutLauncher(replay.setup.games).map((game) => game.definition.id);
    const missing = definitions.find(({ id }) => !recorded.includes(id));
    if (missing) throw new UserError(`This is a replay of ${recorded.join(', ')}, not of ${missing.id}.`);
    return replay;
  });
}

export function writeReplayFile(path: string, replay: Replay): void {
  writeAtomically(path, formatReplay(replay));
}
