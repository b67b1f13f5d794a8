// A player with human limits, whose survival shows that every Arcade course is fair.
import type { Button } from '../../kit/index.ts';
import { Random } from '../../kit/random.ts';
import { ARCADE_X, type ArcadeRules, HEAD_FLIGHT, HIGH_FLIGHT, RISE_TICKS } from './arcade.ts';
import { DINO_LEAPING, OBSTACLE_SPRITES } from './art.ts';
import { HORIZON, type Kind } from './track.ts';

/** The bot sees an obstacle this many ticks after its first column shows. */
const REACTION_TICKS = 15;
/** Each press and release comes up to this many ticks early or late. */
const SLIP_TICKS = 3;

/** How long before and after an obstacle passes the dino's middle to duck. */
const DUCK_TICKS = 21;

interface Sighting {
  readonly kind: Kind;
  readonly x: number;
  readonly y: number;
  readonly speed: number;
}

interface Hold {
  readonly button: Button;
  readonly from: number;
  readonly until: number;
}

export class ArcadeBot {
  private now = 0;
  private hidden: readonly boolean[] = [];
  /** What has come into view and is not noticed yet, by the tick on which it will be. */
  private readonly unnoticed = new Map<number, Sighting>();
  private holds: Hold[] = [];

  /** `slip` gives the error of each press and release. */
  constructor(
    private readonly rules: ArcadeRules,
    private readonly slip: () => number,
  ) {}

  /** The buttons for the next tick. */
  next(): Button[] {
    this.now++;
    this.watch();
    const sighting = this.unnoticed.get(this.now);
    this.unnoticed.delete(this.now);
    if (sighting) this.plan(sighting);
    this.holds = this.holds.filter((hold) => hold.until > this.now);
    return this.holds.filter((hold) => hold.from <= this.now).map((hold) => hold.button);
  }

  private watch(): void {
    const { track, speed } = this.rules;
    this.hidden = track.obstacles.map(({ kind, x, y, isActive }, slot) => {
      const isHidden = !isActive || x >= HORIZON;
      if (this.hidden[slot] && !isHidden) this.unnoticed.set(this.now + REACTION_TICKS, { kind, x, y, speed });
      return isHidden;
    });
  }

  /** Centres a high jump, or a duck, on the tick when the obstacle passes the middle of the dino. */
  private plan({ kind, x, y, speed }: Sighting): void {
    if (y === HIGH_FLIGHT) return;
    const distance = x + OBSTACLE_SPRITES[kind].width / 2 - (ARCADE_X + DINO_LEAPING.width / 2);
    const passing = this.now - REACTION_TICKS + Math.round((distance * 16) / speed);
    if (y === HEAD_FLIGHT) this.hold('down', passing - DUCK_TICKS, passing + DUCK_TICKS);
    else this.hold('up', passing - RISE_TICKS, passing + SLIP_TICKS);
  }

  private hold(button: Button, from: number, until: number): void {
    // A press must be meant far enough ahead to be able to come early.
    const meant = Math.max(from, this.now + SLIP_TICKS);
    this.holds.push({ button, from: meant + this.slip(), until: until + this.slip() });
  }
}

/** Errors of timing drawn from a seed, apart from the game's own random numbers. */
export function randomSlips(seed: number): () => number {
  const random = new Random();
  random.seed(~seed >>> 0);
  return () => random.between(-SLIP_TICKS, SLIP_TICKS);
}
