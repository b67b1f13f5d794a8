// Replays dino.json through Classic's real rules.
import { ok } from 'node:assert/strict';
import * as z from 'zod/mini';
import { OBSTACLE_SPRITES } from '../../src/games/dino/art.ts';
import { ClassicRules, FRAMES_PER_SPAWN, Generators, STANDING_Y } from '../../src/games/dino/classic.ts';
import { type ConformanceCase, expectSame, readTraces } from './case.ts';

/** The traces' names, in the order of `Kind`. */
const KINDS = ['cactus', 'wideCactus', 'rock', 'pterosaur'] as const;
const SURVIVAL_START_X = 167;
/** Short enough for the game never to speed up. */
const FINAL_DELAY = 1497;

const count = z.int().check(z.nonnegative());
const kind = z.enum(KINDS);
const pair = z.tuple([z.int(), z.int()]);
const Jump = z.object({ pressFrame: count, y: z.array(z.int()), speedFactor: z.optional(count) });
const Run = z.object({
  name: z.string(),
  spawnCoins: z.array(count),
  pressFrames: z.array(count),
  frames: count,
  spawns: z.array(z.object({ frame: count, x: z.int(), kind })),
  yRuns: z.array(pair),
  finalScore: count,
  outcome: z.enum(['crash', 'none']),
  crashFrame: z.nullable(count),
});
const Speed = z.object({ fromFrame: count, delayUs: count, speedFactor: count });
const Survival = z.object({ kind, speedFactor: count, safeX: z.array(pair), survivesWithoutJump: z.boolean() });
const Sizes = z.array(z.object({ kind, width: count, height: count }));
const Outputs = z.object({
  firstOutputNumber: z.int().check(z.positive()),
  offsetStates: z.array(count),
  offsets: z.array(count),
  kindStates: z.array(count),
  kinds: z.array(kind),
});
const Traces = z.partial(
  z.object({
    runs: z.array(Run),
    jumps: z.array(Jump),
    jumpsAcrossSpeedChange: z.array(Jump),
    delaySchedule: z.array(Speed),
    delayAtFrame: z.array(pair),
    scoreAtFrame: z.array(pair),
    scoreRuns: z.array(pair),
    generators: Outputs,
    obstacleSizes: Sizes,
    survival: z.array(Survival),
  }),
);

export function dinoCases(directory: string): ConformanceCase[] {
  const traces = readTraces(directory, 'dino.json', Traces) ?? {};
  const whole = <Table>(table: Table | undefined): Table[] => (table ? [table] : []);
  return [
    ...casesOf(traces.runs, (run) => `run "${run.name}"`, checkRun),
    ...casesOf(traces.jumps, (jump) => `jump on frame ${jump.pressFrame}`, checkJump),
    ...casesOf(
      traces.jumpsAcrossSpeedChange,
      (jump) => `jump across a speed change from frame ${jump.pressFrame}`,
      checkJump,
    ),
    ...casesOf(traces.delaySchedule, (speed) => `speed from frame ${speed.fromFrame}`, checkSpeed),
    ...casesOf(
      traces.delayAtFrame,
      ([frame]) => `delay at frame ${frame}`,
      ([frame, delay]) => expectSame('delay', afterFrames(frame + 1).delay, delay),
    ),
    ...casesOf(
      traces.scoreAtFrame,
      ([frame]) => `score at frame ${frame}`,
      ([frame, score]) => expectSame('score', afterFrames(frame + 1).score, score),
    ),
    ...casesOf(whole(traces.scoreRuns), () => 'score runs', checkScoreRuns),
    ...casesOf(whole(traces.generators), () => 'generators', checkGenerators),
    ...casesOf(whole(traces.obstacleSizes), () => 'obstacle sizes', checkSizes),
    ...casesOf(traces.survival, (row) => `survival of ${row.kind} at speed ${row.speedFactor}`, checkSurvival),
  ];
}

function casesOf<Row>(
  rows: Row[] | undefined,
  name: (row: Row) => string,
  check: (row: Row) => void,
): ConformanceCase[] {
  return (rows ?? []).map((row) => ({ name: `dino: ${name(row)}`, quirks: [], check: () => check(row) }));
}

/** The game after some frames with no key down and no obstacle. */
function afterFrames(frames: number): ClassicRules {
  const rules = new ClassicRules();
  for (let frame = 0; frame < frames; frame++) rules.frame(false, false);
  return rules;
}

/** Turns `[value, frames]` pairs into a value a frame. */
function expand(runs: [number, number][]): number[] {
  return runs.flatMap(([value, frames]) => Array(frames).fill(value));
}

function checkRun(run: z.infer<typeof Run>): void {
  const rules = new ClassicRules();
  const presses = new Set(run.pressFrames);
  const heights = expand(run.yRuns);
  const spawns: typeof run.spawns = [];
  let frame = 0;
  for (; frame < run.frames && !rules.hasCrashed; frame++) {
    const before = rules.track.obstacles.map((obstacle) => obstacle.x);
    rules.frame(presses.has(frame), run.spawnCoins[Math.floor(frame / FRAMES_PER_SPAWN)] === 1);
    expectSame(`y at frame ${frame}`, rules.y, Math.min(heights[frame], STANDING_Y));
    const made = rules.track.obstacles.find((obstacle, slot) => obstacle.x > before[slot]);
    if (made) spawns.push({ frame, x: made.x, kind: KINDS[made.kind] });
  }
  expectSame('the crash frame', rules.hasCrashed ? frame - 1 : null, run.crashFrame);
  expectSame('the outcome', rules.hasCrashed ? 'crash' : 'none', run.outcome);
  expectSame('the number of frames', frame, run.frames);
  expectSame('the number of heights', frame, heights.length);
  expectSame('the list of spawns', spawns, run.spawns);
  expectSame('the final score', rules.score, run.finalScore);
}

function checkJump(jump: z.infer<typeof Jump>): void {
  const rules = afterFrames(jump.pressFrame);
  const factors = new Set<number>();
  const heights: number[] = [];
  do {
    factors.add(rules.speedFactor);
    rules.frame(heights.length === 0, false);
    heights.push(rules.y);
  } while (rules.isJumping);
  const traced = jump.y.map((y) => Math.min(y, STANDING_Y));
  expectSame('y by frame', heights, traced);
  if (jump.speedFactor !== undefined)
    ok(factors.has(jump.speedFactor), `the jump never has speed factor ${jump.speedFactor}`);
}

function checkSpeed({ fromFrame, delayUs, speedFactor }: z.infer<typeof Speed>): void {
  const rules = afterFrames(fromFrame);
  ok(rules.delay !== delayUs, `the delay is ${delayUs} already before this frame`);
  rules.frame(false, false);
  expectSame('the delay', rules.delay, delayUs);
  expectSame('the speed factor', rules.speedFactor, speedFactor);
}

function checkScoreRuns(runs: [number, number][]): void {
  const rules = new ClassicRules();
  expand(runs).forEach((score, frame) => {
    rules.frame(false, false);
    expectSame(`the score at frame ${frame}`, rules.score, score);
  });
}

function checkGenerators({ firstOutputNumber, ...traced }: z.infer<typeof Outputs>): void {
  const generators = new Generators();
  generators.seed(0);
  const ours: typeof traced = { offsetStates: [], offsets: [], kindStates: [], kinds: [] };
  for (let number = 1; ours.offsets.length < traced.offsets.length; number++) {
    const offset = generators.nextOffset();
    const kind = KINDS[generators.nextKind()];
    if (number < firstOutputNumber) continue;
    ours.offsetStates.push(generators.offsetState);
    ours.offsets.push(offset);
    ours.kindStates.push(generators.kindState);
    ours.kinds.push(kind);
  }
  for (const column of Object.keys(ours) as (keyof typeof ours)[]) expectSame(column, ours[column], traced[column]);
}

function checkSizes(sizes: z.infer<typeof Sizes>): void {
  for (const { kind, width, height } of sizes) {
    const sprite = OBSTACLE_SPRITES[KINDS.indexOf(kind)];
    expectSame(`the size of ${kind}`, [sprite.width, sprite.height], [width, height]);
  }
}

function checkSurvival(row: z.infer<typeof Survival>): void {
  function survives(pressX?: number): boolean {
    const rules = Object.assign(new ClassicRules(), { delay: FINAL_DELAY, speedFactor: row.speedFactor });
    rules.place(KINDS.indexOf(row.kind), SURVIVAL_START_X);
    const [obstacle] = rules.track.obstacles;
    while (obstacle.isActive && !rules.hasCrashed) rules.frame(obstacle.x === pressX, false);
    return !rules.hasCrashed;
  }
  const safeX: [number, number][] = [];
  for (let x = 0; x <= SURVIVAL_START_X; x++) {
    if (!survives(x)) continue;
    const last = safeX.at(-1);
    if (last?.[1] === x - 1) last[1] = x;
    else safeX.push([x, x]);
  }
  expectSame('safeX', safeX, row.safeX);
  expectSame('survival without a jump', survives(), row.survivesWithoutJump);
}
