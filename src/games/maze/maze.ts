// The flow of the game: title, level card, play, result card and victory. The ball itself is in rules.ts.
import type {
  Context,
  Direction,
  Game,
  Input,
  Int,
  Language,
  SaveField,
  Screen,
  Tilt,
  u8,
  u16,
} from '../../kit/index.ts';
import { buttonBit } from '../../kit/input.ts';
import { CRASH_TUNE, HOLE_TUNE, VICTORY_TUNE } from './art.ts';
import type { Course } from './course.ts';
import { type Mode, Roll, type Speed, type Tap } from './rules.ts';
import { TitleBall } from './title-ball.ts';
import type { MazeView } from './view.ts';

export type Scene = 'title' | 'intro' | 'play' | 'crash' | 'sunk' | 'result' | 'victory';
/** Counts from 0. */
export type LevelIndex = Int<0, 2000>;

/** What is saved for each mode: the furthest level reached, and the best time of each level in ticks. */
export interface Records {
  readonly reached: SaveField;
  readonly bestTimes: SaveField;
}

export interface MazeSetup {
  readonly courses: readonly Course[];
  readonly language: Language;
  readonly firstMode: Mode;
  readonly firstLevel: LevelIndex;
  readonly records: Readonly<Record<Mode, Records>>;
  readonly view: MazeView;
}

const TITLE_TICKS = 210;
const INTRO_TICKS = 80;
const EFFECT_TICKS = 30;
const RESULT_TICKS = 180;
const VICTORY_TICKS = 255;
/** A result ignores presses for its first moments, or the keys that won the level would skip it. */
const RESULT_SKIP_TICKS = RESULT_TICKS - 20;

const START = buttonBit('right') | buttonBit('a');
const CHOOSE = buttonBit('up') | buttonBit('down');
const BACK = buttonBit('left') | buttonBit('b');

/** The tilt that a key stands for after ten ticks. */
const KEY_REPEAT_TILT = 120;
const MAX_TIME = 59_994;
const MAX_CRASHES = 255;

export class Maze implements Game {
  scene: Scene = 'title';
  /** Until the scene ends by itself. */
  ticksLeft: u8 = TITLE_TICKS;
  isCountingDown = true;
  level: LevelIndex;
  levelsWon: LevelIndex = 0;
  /** Ticks of the present try. */
  time: u16 = 0;
  /** The level's best time, or 0. */
  bestTime: u16 = 0;
  isNewBest = false;
  crashes: u8 = 0;
  readonly roll: Roll;
  readonly titleBall = new TitleBall();
  readonly setup: MazeSetup;

  constructor(setup: MazeSetup) {
    this.setup = setup;
    this.level = setup.firstLevel;
    this.roll = new Roll(setup.firstMode);
  }

  get course(): Course {
    return this.setup.courses[this.level];
  }

  start(context: Context): void {
    this.level = this.setup.firstLevel;
    this.isCountingDown = true;
    this.show('title', TITLE_TICKS);
    context.canPauseCards = false;
    context.stopPlay();
  }

  update(input: Input, context: Context): void {
    if (this.scene === 'title') this.updateTitle(input, context);
    else if (input.pressed('end')) this.leavePlay(context);
    else if (this.scene === 'play') this.updatePlay(input, context);
    else {
      this.ticksLeft--;
      if (this.ticksLeft === 0 || (input.anyButtonPressed() && this.canSkip())) this.advance(context);
    }
  }

  draw(screen: Screen): void {
    this.setup.view.draw(screen, this);
  }

  private show(scene: Scene, ticks: u8): void {
    this.scene = scene;
    this.ticksLeft = ticks;
  }

  private canSkip(): boolean {
    if (this.scene === 'result') return this.ticksLeft < RESULT_SKIP_TICKS;
    return this.scene === 'intro' || this.scene === 'victory';
  }

  private leavePlay(context: Context): void {
    this.start(context);
    this.isCountingDown = false;
  }

  private updateTitle(input: Input, context: Context): void {
    this.titleBall.update();
    if (input.anyPressed()) this.isCountingDown = false;
    if (this.isCountingDown) this.ticksLeft--;
    if (this.ticksLeft === 0 || input.pressedAnyOf(START)) {
      this.levelsWon = 0;
      context.score = 0;
      context.canPauseCards = true;
      this.openLevel(context);
    } else if (input.pressedAnyOf(CHOOSE)) {
      this.choose(input.pressed('up'), context);
      context.sound.tone(880, 2);
    } else if (input.pressed('end') || (context.hasLauncher && input.pressedAnyOf(BACK))) {
      context.exit();
    }
  }

  /** Steps through one ring of choices: the open levels of one mode, and then those of the other. */
  private choose(isUp: boolean, context: Context): void {
    if (isUp && this.level < this.lastOpenLevel(context)) this.level++;
    else if (!isUp && this.level > 0) this.level--;
    else {
      this.roll.mode = this.roll.mode === 'classic' ? 'marble' : 'classic';
      this.level = isUp ? 0 : this.lastOpenLevel(context);
    }
  }

  private lastOpenLevel(context: Context): LevelIndex {
    const reached = Math.min(context.save.get(this.records().reached), this.setup.courses.length - 1);
    return Math.max(reached, this.setup.firstLevel);
  }

  private records(): Records {
    return this.setup.records[this.roll.mode];
  }

  private updatePlay(input: Input, context: Context): void {
    if (this.time < MAX_TIME) this.time++;
    const verdict = this.roll.tick(
      this.course,
      steadied(input, input.tiltX, this.roll.x.speed, 'left', 'right'),
      steadied(input, input.tiltY, this.roll.y.speed, 'up', 'down'),
      tapOf(input, 'left', 'right'),
      tapOf(input, 'up', 'down'),
    );
    if (verdict === 'win') this.sink(context);
    else if (verdict === 'crash') {
      if (this.crashes < MAX_CRASHES) this.crashes++;
      context.sound.play(CRASH_TUNE);
      this.show('crash', EFFECT_TICKS);
    }
  }

  private sink(context: Context): void {
    const records = this.records();
    this.levelsWon++;
    context.score = this.levelsWon;
    this.isNewBest = context.save.put(records.bestTimes, this.time, this.saveIndex());
    context.save.put(records.reached, this.level + 1);
    if (this.isLastLevel()) context.win();
    else context.stopPlay();
    context.sound.play(HOLE_TUNE);
    this.show('sunk', EFFECT_TICKS);
  }

  /** Ends a scene that runs on a timer. */
  private advance(context: Context): void {
    if (this.scene === 'sunk') this.show('result', RESULT_TICKS);
    else if (this.scene === 'victory') this.start(context);
    else if (this.scene !== 'result') this.beginTry(context);
    else if (this.isLastLevel()) {
      context.sound.play(VICTORY_TUNE);
      this.show('victory', VICTORY_TICKS);
    } else {
      this.level++;
      this.openLevel(context);
    }
  }

  private openLevel(context: Context): void {
    this.crashes = 0;
    this.bestTime = context.save.get(this.records().bestTimes, this.saveIndex());
    context.sound.tone(660, 4);
    this.show('intro', INTRO_TICKS);
  }

  private beginTry(context: Context): void {
    this.roll.begin(this.course);
    this.time = 0;
    this.scene = 'play';
    context.sound.tone(1320, 3);
    context.startPlay();
  }

  private isLastLevel(): boolean {
    return this.level === this.setup.courses.length - 1;
  }

  /** The save ignores an index past its field, which is where the late levels of a long pack fall. */
  private saveIndex(): u8 {
    return Math.min(this.level, 255);
  }
}

/** Ignores a key that is not yet held for long, unless it brakes the ball. So a brief press is only its tap. */
function steadied(input: Input, tilt: Tilt, speed: Speed, back: Direction, forth: Direction): Tilt {
  // A real tilt holds a direction only when it is steeper, so this is always a key.
  const isBriefPress = Math.abs(tilt) < KEY_REPEAT_TILT && (input.held(back) || input.held(forth));
  const isBraking = tilt < 0 ? speed > 0 : speed < 0;
  return isBriefPress && !isBraking ? 0 : tilt;
}

function tapOf(input: Input, back: Direction, forth: Direction): Tap {
  if (!input.usesButtons) return 0;
  if (input.pressed(back)) return -1;
  return input.pressed(forth) ? 1 : 0;
}
