// Plays by trying moves on copies of the stage, under the game's own rules. It fetches every carrot on its way home.
import { type Bot, type Button, type Point, World } from '../../kit/index.ts';
import type { Hopper } from './scenes.ts';
import type { Stage } from './stage.ts';

/** No quicker than a person: each choice is held for a tenth of a second. */
const TICKS_A_CHOICE = 6;
/** Ticks between presses outside play, so that a watcher can read the screen. */
const PATIENCE = 90;
const MOST_TRIES = 20_000;
const TILE = 8;

interface Choice {
  readonly direction: number;
  readonly holdsJump: boolean;
}

const CHOICES: readonly Choice[] = [1, 0, -1].flatMap((direction) =>
  [false, true].map((holdsJump) => ({ direction, holdsJump })),
);

/** A way of playing on from now, and where it leads. */
interface Path {
  readonly stage: Stage;
  readonly choice: Choice;
  readonly before?: Path;
  readonly length: number;
  readonly hasCarrot: boolean;
  readonly isDone: boolean;
}

function copyOf<Thing extends object>(thing: Thing, changes: Partial<Thing> = {}): Thing {
  return Object.assign(Object.create(Object.getPrototypeOf(thing)), thing, changes);
}

/** Returns nothing when the choice ends badly. */
function extend(path: Path, choice: Choice, goal: Point, isHome: boolean): Path | undefined {
  const stage = copyOf(path.stage, { hero: copyOf(path.stage.hero), foes: path.stage.foes.map((foe) => copyOf(foe)) });
  const { hero } = stage;
  const next = { stage, choice, before: path, length: path.length + 1, hasCarrot: path.hasCarrot };
  for (let tick = 0; tick < TICKS_A_CHOICE; tick++) {
    const happening = stage.update({
      ...choice,
      pressesJump: tick === 0 && choice.holdsJump && !path.choice.holdsJump,
    });
    if (happening === 'home') return isHome ? { ...next, isDone: true } : undefined;
    if (happening === 'hurt') return undefined;
    const isAtGoal = hero.x + hero.width > goal.x && hero.x < goal.x + TILE && Math.abs(hero.y - goal.y) < TILE;
    next.hasCarrot ||= isAtGoal && !isHome;
  }
  const isSafe =
    hero.isOnGround && stage.foes.every((foe) => !foe.isAlive || Math.hypot(foe.x - hero.x, foe.y - hero.y) > 20);
  return { ...next, isDone: next.hasCarrot && isSafe };
}

function keyOf({ stage: { hero, foes }, choice, hasCarrot }: Path): string {
  const near = foes.filter((foe) => foe.isAlive && Math.abs(foe.x - hero.x) < 32).map((foe) => foe.ticks >> 4);
  return [hero.x >> 2, hero.y >> 2, hero.speedX >> 4, hero.speedY >> 4, choice.holdsJump, hasCarrot, ...near].join();
}

/** A best-first search to the goal and then to safe ground. Gives the steps in order, or none when it finds no way. */
function search(stage: Stage, choice: Choice, goal: Point, isHome: boolean): Path[] {
  // What the copies take from the world changes nothing about how they move.
  const start = copyOf(stage, { world: new World(stage.world.level, 255) });
  const open = [{ cost: 0, path: { stage: start, choice, length: 0, hasCarrot: false, isDone: false } as Path }];
  const seen = new Set<string>();
  for (let tries = 0; tries < MOST_TRIES && open.length > 0; tries++) {
    const { path } = open.pop() as (typeof open)[number];
    if (path.isDone) return stepsOf(path);
    for (const next of CHOICES.flatMap((each) => extend(path, each, goal, isHome) ?? [])) {
      if (seen.has(keyOf(next)) && !next.isDone) continue;
      seen.add(keyOf(next));
      const { x, y } = next.stage.hero;
      const distance = next.hasCarrot ? -TILE : Math.abs(goal.x - x) + Math.abs(goal.y - y) / 4;
      const cost = distance + next.length * 4 + (next.choice.holdsJump ? 3 : 0);
      open.splice(open.findLastIndex((each) => each.cost > cost) + 1, 0, { cost, path: next });
    }
  }
  return [];
}

function stepsOf(path: Path): Path[] {
  return path.before ? [...stepsOf(path.before), path] : [];
}

function plan(stage: Stage, choice: Choice): Path[] {
  const { world, hero } = stage;
  const [carrot] = world.level
    .find('$')
    .filter(({ x, y }) => x > hero.x - 96 && world.get(x / TILE, y / TILE) === '$')
    .sort((a, b) => a.x - b.x);
  const toCarrot = carrot ? search(stage, choice, carrot, false) : [];
  return toCarrot.length > 0 ? toCarrot : search(stage, choice, world.level.find('F')[0], true);
}

export function hopperBot(game: Hopper): Bot {
  const IDLE: Choice = { direction: 0, holdsJump: false };
  let steps: Path[] = [];
  let choice = IDLE;
  let ticks = 0;
  return () => {
    if (game.scene !== 'play') {
      steps = [];
      choice = IDLE;
      ticks = 0;
      return { buttons: game.scene !== 'tumble' && game.sceneTicks >= PATIENCE && game.clock % 2 === 0 ? ['a'] : [] };
    }
    // The first tick lets go of the button that began the level.
    if (ticks++ % TICKS_A_CHOICE === 1) {
      const { x, y } = game.stage.hero;
      const planned = steps[0]?.before?.stage.hero;
      if (planned?.x !== x || planned.y !== y) steps = plan(game.stage, choice);
      choice = steps.shift()?.choice ?? IDLE;
    }
    const buttons: Button[] = choice.holdsJump ? ['a'] : [];
    if (choice.direction !== 0) buttons.push(choice.direction > 0 ? 'right' : 'left');
    return { buttons };
  };
}
