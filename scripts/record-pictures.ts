// Writes the README's moving pictures: each game's title, then a stretch of its bot's play.
import { GifWriter } from '../src/files/picture-files.ts';
import { GAMES } from '../src/games/index.ts';
import { Session } from '../src/runtime/session.ts';

const SEED = 7;
const TITLE_TICKS = 110;
/** From which tick of the bot's game, and for how many. */
const STRETCHES: Record<string, readonly [from: number, ticks: number]> = {
  maze: [240, 900],
  snake: [9000, 720],
  dino: [1900, 720],
  hopper: [90, 700],
  'console-snake': [3000, 720],
};

for (const definition of GAMES) {
  const gif = new GifWriter(`docs/images/${definition.id}.gif`);
  const [from, ticks] = STRETCHES[definition.id];
  const title = new Session({ games: [{ definition }], seed: SEED });
  while (title.ticks < TITLE_TICKS) {
    title.tick();
    gif.add(title.draw());
  }
  const play = new Session({ games: [{ definition }], seed: SEED });
  while (play.ticks < from + ticks) {
    play.tick(play.botInput());
    if (play.ticks > from) gif.add(play.draw());
  }
  gif.finish();
}
