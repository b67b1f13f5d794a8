import type { Bot, Button } from '../../kit/index.ts';
import { ArcadeBot, randomSlips } from './arcade-bot.ts';
import { CLASSIC_X, ClassicRules } from './classic.ts';
import type { Dino } from './scenes.ts';
import { Kind, Track } from './track.ts';

/** How long the bot leaves the title and the result on show. */
const LOOK_TICKS = 45;

/** Starts the chosen mode, plays it, and retries after a crash. */
export function dinoBot(game: Dino, seed: number): Bot {
  const slip = randomSlips(seed);
  let arcadeBot: ArcadeBot | undefined;
  let waited = 0;

  function buttons(): Button[] {
    if (game.scene !== 'play') {
      arcadeBot = undefined;
      waited = game.scene === 'crash' ? 0 : waited + 1;
      return waited % LOOK_TICKS === LOOK_TICKS - 1 ? ['right'] : [];
    }
    if (!game.isArcade) return shouldJump(game.classic) ? ['up'] : [];
    arcadeBot ??= new ArcadeBot(game.arcade, slip);
    return arcadeBot.next();
  }
  return () => ({ buttons: buttons() });
}

/** Takes the earliest jump that clears something, which leaves the most time for what follows. */
function shouldJump(rules: ClassicRules): boolean {
  const waiting = countAhead(rules);
  if (rules.isJumping || waiting === 0) return false;
  const trial = copyOf(rules);
  trial.frame(true, false);
  while (trial.isJumping && !trial.hasCrashed) trial.frame(false, false);
  return countAhead(trial) < waiting;
}

/** How many obstacles on the ground the dino has yet to pass. */
function countAhead(rules: ClassicRules): number {
  return rules.track.obstacles.filter(({ kind, x }) => kind !== Kind.Pterosaur && x >= CLASSIC_X).length;
}

function copyOf(rules: ClassicRules): ClassicRules {
  const track = new Track();
  for (const { kind, x, y } of rules.track.obstacles) track.add(kind, x, y);
  return Object.assign(new ClassicRules(), rules, { track });
}
