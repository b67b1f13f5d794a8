// One level in play: the rabbit, its foes, and all that they can run into.
import { type Coord, clamp, type i16, overlaps, type u8, World } from '../../kit/index.ts';
import { Foe } from './foe.ts';
import { Hero, type Moves } from './hero.ts';
import { COURSES, type Course } from './levels.ts';

/** The most notable thing that happened during a tick. */
export type Happening = 'nothing' | 'jump' | 'carrot' | 'stomp' | 'spring' | 'flag' | 'hurt' | 'home';

const TILE = 8;
const SCREEN_WIDTH = 128;
const SPRING_SPEED = 66;
const BOUNCE_SPEED = 46;
const SPARKLE_TICKS = 12;
/** The camera keeps the rabbit between these columns, so more is seen ahead than behind. */
const NEAREST_TO_LEFT = 36;
const NEAREST_TO_RIGHT = 44;

const MOST_FOES = Math.max(...COURSES.map(({ beetles, wasps }) => beetles.length + wasps.length));
const MOST_CHANGES = Math.max(...COURSES.map(({ carrots, starts }) => carrots + starts.length));

export class Stage {
  course: Course = COURSES[0];
  readonly world = new World(COURSES[0].level, MOST_CHANGES);
  readonly hero = new Hero();
  readonly foes = Array.from({ length: MOST_FOES }, () => new Foe());
  cameraX: i16 = 0;
  carrots: u8 = 0;
  /** Where the last carrot was eaten, and how much longer that shows. */
  sparkleX: i16 = 0;
  sparkleY: Coord = 0;
  sparkleTicks: u8 = 0;
  /** Which of the course's starts the rabbit comes back to. */
  private start: u8 = 0;
  /** Thorns, springs and the burrow take more than a brush with a paw. */
  private readonly belly: { x: i16; y: Coord; width: 2; height: 2 } = { x: 0, y: 0, width: 2, height: 2 };

  begin(course: Course): void {
    this.course = course;
    this.world.load(course.level);
    this.carrots = 0;
    this.start = 0;
    this.retry();
  }

  /** Goes back to the last flag. The foes return, and the carrots stay eaten. */
  retry(): void {
    const { beetles, wasps, starts } = this.course;
    for (const [index, foe] of this.foes.entries()) {
      if (index < beetles.length) foe.appear('beetle', beetles[index]);
      else if (index < beetles.length + wasps.length) foe.appear('wasp', wasps[index - beetles.length]);
      else foe.kind = 'gone';
    }
    this.sparkleTicks = 0;
    this.hero.standBeside(starts[this.start]);
    this.follow();
  }

  update(moves: Moves): Happening {
    const { hero, world, belly } = this;
    let happening: Happening = hero.update(moves, world) ? 'jump' : 'nothing';
    this.follow();
    if (this.eatsCarrot()) happening = 'carrot';
    if (this.passesFlag()) happening = 'flag';

    for (const foe of this.foes) {
      if (!this.isInView(foe)) continue;
      foe.update(world);
      if (!foe.isAlive || !overlaps(hero, foe)) continue;
      const isOnTop = hero.y + hero.height - foe.y <= (hero.speedY > 0 ? foe.height - 1 : 1);
      if (!isOnTop) return 'hurt';
      foe.squash();
      hero.leap(BOUNCE_SPEED, false);
      happening = 'stomp';
    }

    belly.x = hero.x + 2;
    belly.y = hero.y + 2;
    if (hero.y > world.level.height || world.touches(belly, '^')) return 'hurt';
    if (world.touches(belly, 'F')) return 'home';
    if (hero.speedY < 0 || !world.touches(belly, 'S')) return happening;
    hero.leap(SPRING_SPEED, true);
    return 'spring';
  }

  /** Foes out of view wait. */
  isInView(foe: Foe): boolean {
    return foe.kind !== 'gone' && foe.x > this.cameraX - TILE && foe.x <= this.cameraX + SCREEN_WIDTH;
  }

  private follow(): void {
    const wanted = clamp(this.cameraX, this.hero.x - NEAREST_TO_RIGHT, this.hero.x - NEAREST_TO_LEFT);
    this.cameraX = clamp(wanted, 0, this.world.level.width - SCREEN_WIDTH);
  }

  private eatsCarrot(): boolean {
    if (this.sparkleTicks > 0) this.sparkleTicks--;
    const eaten = this.world.take(this.hero, '$');
    if (eaten === 0) return false;
    this.carrots += eaten;
    this.sparkleX = this.hero.x + (this.hero.facesLeft ? -6 : 7);
    this.sparkleY = this.hero.y;
    this.sparkleTicks = SPARKLE_TICKS;
    return true;
  }

  /** A flag counts even when the rabbit leaps over it. */
  private passesFlag(): boolean {
    const starts = this.course.starts;
    if (this.start + 1 === starts.length || this.hero.x < starts[this.start + 1].x) return false;
    this.start++;
    const flag = starts[this.start];
    this.world.set(Math.floor(flag.x / TILE), Math.floor(flag.y / TILE), 'p');
    return true;
  }
}
