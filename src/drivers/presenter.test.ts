import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { coord, drawCall, laterDrawCall, runCall } from '../../test/support/draw-calls.ts';
import { FakeHardware } from '../../test/support/fake-hardware.ts';
import { Panel } from '../emulator/panel.ts';
import { level, TINY_FONT, World } from '../kit/index.ts';
import { Screen } from '../kit/screen.ts';
import { spriteFrom } from '../kit/sprite.ts';
import { TileMap } from '../kit/tile-map.ts';
import { frameToText } from '../runtime/frame.ts';
import { SpareMemory } from './native.ts';
import { DISPLAY_CHIPS, Oled } from './oled.ts';
import { Presenter } from './presenter.ts';

class FastOled extends Oled {
  isFast = true;

  write(page, left, right, pixels, start) {
    super.write(page, left, right, pixels, start);
    pixels.fill(0, start + left, start + right);
  }
}

function rig(settings = {}, copiedPages = 8) {
  const full = { chip: 'ssd1306', rows: 64, rotated: false, ...settings };
  const panel = new Panel(full);
  const hardware = new FakeHardware([panel]);
  const oled = new (full.isFast ? FastOled : Oled)(hardware, full);
  const spare = new SpareMemory(new Uint8Array(copiedPages * 128 + (full.oddBytes ?? 0)));
  const presenter = new Presenter(oled, full.rows, spare);
  const show = (draw, ticks = 1) => presenter.show({ draw }, ticks);
  /** Returns how many frames it took. */
  const showAtLast = (draw) => {
    for (let frames = 1; frames < 20; frames++) if (show(draw)) return frames;
    throw new Error('The panel was never shown a frame.');
  };
  const expectPicture = (draw) => {
    const screen = new Screen(full.rows);
    screen.begin(0, full.rows / 8, 0, 128, false);
    draw(screen);
    const wanted = { ...panel.frame(), pixels: screen.raster.pixels, inverted: screen.inverted };
    const shown = panel.frame();
    if (shown.inverted !== wanted.inverted || Buffer.compare(shown.pixels, wanted.pixels) !== 0) {
      expect(frameToText(shown)).toBe(frameToText(wanted));
    }
    expect(panel.faults).toEqual([]);
  };
  return { panel, bus: hardware.bus, spare, presenter, show, showAtLast, expectPicture };
}

function tileMap(width, height, columns, rows) {
  const tile = (salt) => spriteFrom(width, height, (x, y) => ['#', '.', 'o', '#'][(x + y * salt + salt) % 4]);
  return new TileMap(columns, rows, [1, 2, 3].map(tile));
}

const LEVELS = [1, 2].map((salt) =>
  level(
    Array.from({ length: 9 }, (_, row) =>
      Array.from({ length: 90 }, (_, column) => '..abc'[(column * row * salt + (column >> 2)) % 5]),
    ),
    Object.fromEntries(tileMap(7, 11, 1, 1).tiles.map((sprite, index) => ['abc'[index], { sprite }])),
  ),
);

const WORLD = new World(LEVELS[0]);
/** In the list of maps. It is text, so that no nudge changes it. */
const WORLD_PLACE = '2';

const display = fc.record({
  chip: fc.constantFrom(...DISPLAY_CHIPS),
  rows: fc.constantFrom(64, 64, 32),
  rotated: fc.boolean(),
  address: fc.constantFrom(0x3c, 0x3d),
  isFast: fc.constantFrom(false, false, false, true),
  oddBytes: fc.constantFrom(0, 40),
});
const mapCorner = fc.constantFrom(0, 0, 0, 3, -5, -200);
const call = fc.oneof(
  { weight: 10, arbitrary: drawCall },
  { weight: 3, arbitrary: fc.tuple(fc.constant('tileMap'), fc.nat(1), mapCorner, mapCorner) },
  { weight: 8, arbitrary: laterDrawCall },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.constant('world'), fc.constant(WORLD_PLACE), fc.constantFrom(0, 3, -125, -256), mapCorner),
  },
  fc.tuple(fc.constant('clip'), coord, coord, coord, coord),
  fc.tuple(fc.constantFrom('unclip', 'invert')),
);
const cell = fc.tuple(fc.nat(1), fc.nat(30), fc.nat(12), fc.nat(4));

/** A game's next frame is mostly its last one, and that is where a stale pixel could hide. */
const edit = fc.oneof(
  fc.record({ kind: fc.constantFrom('insert', 'replace'), at: fc.nat(40), call }),
  fc.record({ kind: fc.constantFrom('remove', 'swap', 'repeat'), at: fc.nat(40) }),
  fc.record({ kind: fc.constant('nudge'), at: fc.nat(40), argument: fc.nat(7) }),
  fc.record({ kind: fc.constant('borrow'), at: fc.nat(40), argument: fc.nat(7), calls: fc.array(call) }),
  fc.record({ kind: fc.constant('set'), cells: fc.array(cell, { maxLength: 12 }) }),
  fc.record({ kind: fc.constant('fill'), map: fc.nat(1), tile: fc.nat(3) }),
  fc.record({ kind: fc.constant('dig'), cell: fc.tuple(fc.nat(50), fc.nat(6), fc.constantFrom(...'.abc')) }),
  fc.record({ kind: fc.constant('load'), level: fc.constantFrom(...LEVELS) }),
);

function applyEdit(calls, maps, change) {
  const at = change.at % Math.max(calls.length, 1);
  if (change.kind === 'set') for (const [map, ...place] of change.cells) maps[map].set(...place);
  else if (change.kind === 'fill') maps[change.map].fill(change.tile);
  else if (change.kind === 'dig') maps[WORLD_PLACE].set(...change.cell);
  else if (change.kind === 'load') maps[WORLD_PLACE].load(change.level);
  else if (change.kind === 'insert') calls.splice(at, 0, change.call);
  else if (calls.length === 0) return;
  else if (change.kind === 'replace') calls[at] = change.call;
  else if (change.kind === 'remove') calls.splice(at, 1);
  else if (change.kind === 'repeat') calls.push(calls[at]);
  else if (change.kind === 'swap') [calls[0], calls[at]] = [calls[at], calls[0]];
  else calls[at] = withOneArgumentChanged(calls[at], change);
}

function withOneArgumentChanged(old, { argument, calls = [] }) {
  const index = 1 + (argument % (old.length - 1));
  const lender = calls.find(([method]) => method === old[0]);
  if (lender && index < old.length) return old.with(index, lender[index]);
  return typeof old[index] === 'number' && old[index] > 1 ? old.with(index, old[index] - 1) : old;
}

const HEAP_BYTE = 0x5a;

function growHeap(spare) {
  if (spare.claimed === spare.bytes.length) return;
  const claimed = spare.claimed + ((spare.bytes.length - spare.claimed) % 128 || 128);
  spare.bytes.fill(HEAP_BYTE, spare.claimed, claimed);
  spare.growTo(claimed);
}

describe('the panel equals the whole picture', () => {
  test('after every frame of any sequence, with any display, any spare RAM, late frames and a heap that grows', () => {
    const frame = fc.record({
      edits: fc.array(edit, { maxLength: 3 }),
      ticks: fc.constantFrom(1, 1, 1, 1, 1, 2, 9),
      /** The heap takes a page before this call of the frame, counted over all runs of `draw`. */
      growsAt: fc.option(fc.nat(80), { freq: 2 }),
      isEmptied: fc.constantFrom(true, ...Array(9).fill(false)),
    });
    const frames = fc.array(frame, { minLength: 5, maxLength: 15 });
    const first = fc.array(call, { maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(display, fc.nat(8), first, frames, (settings, copiedPages, firstCalls, sequence) => {
        const { spare, show, showAtLast, expectPicture } = rig(settings, copiedPages);
        const maps = [tileMap(4, 4, 32, 14), tileMap(7, 11, 60, 30), new World(LEVELS[0], 64)];
        const calls = [...firstCalls];
        let callsToGrowth = -1;
        const draw = (screen) => {
          for (const each of calls) {
            if (callsToGrowth-- === 0) growHeap(spare);
            runCall(screen, ['tileMap', 'world'].includes(each[0]) ? each.with(1, maps[each[1]]) : each);
          }
        };
        showAtLast(draw);
        expectPicture(draw);
        for (const { edits, ticks, growsAt, isEmptied } of sequence) {
          for (const change of edits) applyEdit(calls, maps, change);
          if (isEmptied) Object.assign(spare, { claimed: 0, isSpoilt: true });
          callsToGrowth = growsAt ?? -1;
          expect(show(draw, ticks)).toBe(true);
          callsToGrowth = -1;
          expect(spare.bytes.subarray(0, spare.claimed).every((byte) => byte === HEAP_BYTE)).toBe(true);
          expectPicture(draw);
        }
      }),
      { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 250) },
    );
  }, 600_000);

  test('when a changed map is first drawn too far off the screen to be remembered', () => {
    const { show, showAtLast, expectPicture } = rig();
    const map = tileMap(7, 11, 30, 2);
    showAtLast((screen) => screen.tileMap(map, 0, 0));
    map.set(10, 0, 1);
    const twice = (screen) => {
      screen.tileMap(map, -200, 30);
      screen.tileMap(map, 0, 0);
    };
    show(twice);
    expectPicture(twice);
  });

  test.each([
    ['a world moves by 128 pixels', (screen, step) => screen.world(WORLD, -3 - 128 * step, 0)],
    ['a fill changes its shade', (screen, step) => screen.fillRect(3, 3, 9, 9, ['white', 'gray', 'darkGray'][step])],
    ['a sprite flips', (screen, step) => screen.flippedSprite(LEVELS[0].tiles.pictures[2], 3, 3, step > 0, step > 1)],
    ['a triangle changes within its box', (screen, step) => screen.fillTriangle(0, 0, 30, 0, step * 9, 20)],
    ['a line of a paragraph begins elsewhere', (screen, step) => screen.paragraph('aa bb cc', 0, -10 * step, 12)],
    [
      'only the font changes',
      (screen, step) => {
        screen.clip(0, 0, 8, 5);
        screen.font(step === 1 ? TINY_FONT : undefined);
        screen.text('ABC', 0, 0);
      },
    ],
  ])('when %s', (_, draw) => {
    const { showAtLast, expectPicture } = rig();
    for (const step of [0, 1, 2]) {
      showAtLast((screen) => draw(screen, step));
      expectPicture((screen) => draw(screen, step));
    }
  });

  test.each([0, 1, 2, 3, 4])('on an SH1106 whose glass begins at column %i', (columnOffset) => {
    const { showAtLast, expectPicture } = rig({ chip: 'sh1106', columnOffset });
    const frame = (screen) => screen.rect(0, 0, 128, 64);
    showAtLast(frame);
    expectPicture(frame);
  });
});

describe('only what changed is sent', () => {
  const scene = (x) => (screen) => {
    screen.rect(0, 0, 128, 64);
    screen.text('Score', 4, 2);
    screen.fillRect(x, 17, 4, 4);
  };

  test('a still picture costs one byte, which shows that the panel is still there', () => {
    const { bus, show, showAtLast } = rig();
    showAtLast(scene(50));
    const before = bus.bytes;
    show(scene(50));
    expect(bus.bytes - before).toBe(1);
  });

  test('a world that scrolls costs only the rows that can show a tile, with its changes', () => {
    const tiles = { '#': { sprite: spriteFrom(8, 8, (x) => (x < 3 ? '#' : '.')) }, '@': {} };
    const sky = { sprite: spriteFrom(8, 8, () => '.') };
    const withRows = (rows) =>
      level(
        [...rows].map((tile) => tile.repeat(20)),
        { ...tiles, s: sky },
      );
    const world = new World(withRows('s@.##..s'));
    const { panel, show, showAtLast, expectPicture } = rig({}, 0);
    let x = 0;
    const draw = (screen) => screen.world(world, x, 0);
    const pagesOfScroll = () => {
      showAtLast(draw);
      expectPicture(draw);
      const before = panel.dataBytes;
      x--;
      show(draw);
      expectPicture(draw);
      return (panel.dataBytes - before) / 128;
    };
    const steps = [
      () => world.set(2, 0, '@'),
      () => world.set(2, 1, '#'),
      () => world.set(2, 6, '#'),
      () => world.load(withRows('.......#')),
      () => world.load(withRows('........')),
      () => world.set(3, 4, '#'),
    ];
    expect(steps.map((step) => step() ?? pagesOfScroll())).toEqual([2, 4, 6, 1, 0, 1]);
  });

  test.each([0, 8])('a square that moves a pixel costs its five columns, with %i pages copied', (copiedPages) => {
    const { panel, show, showAtLast } = rig({}, copiedPages);
    showAtLast(scene(50));
    const before = panel.dataBytes;
    show(scene(51));
    expect(panel.dataBytes - before).toBe(5);
  });

  test('a world that stands still far from its corner costs nothing', () => {
    const { panel, show, showAtLast } = rig({}, 0);
    const draw = (screen) => screen.world(WORLD, -400, 0);
    showAtLast(draw);
    const before = panel.dataBytes;
    show(draw);
    expect(panel.dataBytes).toBe(before);
  });

  test('two cells of a tile map cost their own columns, and none between', () => {
    const { panel, show, showAtLast } = rig({}, 0);
    const map = tileMap(4, 4, 32, 16);
    const draw = (screen) => screen.tileMap(map, 0, 0);
    showAtLast(draw);
    const before = panel.dataBytes;
    map.set(7, 3, 2);
    map.set(27, 3, 1);
    show(draw);
    expect(panel.dataBytes - before).toBe(8);
  });
});

describe('a busy picture', () => {
  function busy(settings, pages) {
    const busyRig = rig(settings, pages);
    let [runs, step] = [0, 0];
    const draw = (screen) => {
      runs++;
      screen.fillRect(step, 0, 1, 64);
    };
    busyRig.showAtLast(draw);
    /** Takes what the frames before took, in ticks. */
    const runsAfter = (...ticks) => {
      for (const each of ticks) {
        [runs, step] = [0, step ^ 1];
        busyRig.show(draw, each);
      }
      return runs;
    };
    return { ...busyRig, runsAfter };
  }

  test.each([
    [8, 1],
    [4, 2],
    [3, 3],
    [0, 9],
  ])('that is late is drawn, with %i pages of RAM, in %i runs', (pages, runs) => {
    const { runsAfter } = busy({}, pages);
    expect([runsAfter(1), runsAfter(2, 2, 2)]).toEqual([9, runs]);
  });

  test('is always drawn once for a fast display', () => {
    expect(busy({ isFast: true }, 8).runsAfter(1)).toBe(1);
  });

  test('keeps its method after a hiccup, but not when a tick is lost again and again', () => {
    const { runsAfter } = busy({}, 8);
    const calm = (frames) => Array(frames).fill(1);
    expect(runsAfter(3, ...calm(300), 3, ...calm(300))).toBe(9);
    expect(runsAfter(2, ...calm(30), 2, ...calm(30), 2)).toBe(1);
  });

  test('is not judged by a change of scene, however long that takes', () => {
    const { runsAfter } = busy({}, 8);
    expect([runsAfter(9, 1), runsAfter(9, 1, 9), runsAfter(2, 2, 2)]).toEqual([9, 1, 9]);
  });

  test('stays whole while that is quicker than it was, and for that game only', () => {
    const { presenter, runsAfter } = busy({}, 8);
    const slow = [5, 5, 5];
    const runs = [runsAfter(...slow), runsAfter(2, 3, 4, 2, 3, 4), runsAfter(...slow), runsAfter(...slow)];
    expect(runs).toEqual([1, 1, 9, 1]);
    presenter.forgetCalls();
    expect(runsAfter(1)).toBe(9);
  });

  test('costs only the bytes that are lit or were', () => {
    const { panel, runsAfter } = busy({}, 2);
    runsAfter(5, 1);
    const before = panel.dataBytes;
    runsAfter(1);
    expect(panel.dataBytes - before).toBe(16);
  });
});

describe('a display that comes and goes', () => {
  const before = (screen) => screen.fillCircle(30, 20, 12);
  const after = (screen) => {
    screen.text('Back', 60, 20);
    screen.invert();
  };

  test('stays dark until its first frame is whole', () => {
    const { panel, bus, showAtLast } = rig();
    let litBytes = 0;
    bus.onByte = () => {
      if (panel.isLit && panel.dataBytes < 1024) litBytes++;
    };
    showAtLast(before);
    expect([litBytes, panel.isLit]).toEqual([0, true]);
  });

  test.each(DISPLAY_CHIPS)('%s is repainted after it was lost at any byte of a frame', (chip) => {
    for (let lostAt = 0, isLost = true; isLost; lostAt++) {
      const { panel, bus, show, showAtLast, expectPicture } = rig({ chip });
      showAtLast(before);
      const cutAt = bus.bytes + lostAt;
      bus.onByte = () => bus.bytes === cutAt && bus.unplug(panel);
      const isShown = show(after);
      isLost = bus.bytes > cutAt;
      expect(isShown).toBe(!isLost);
      bus.onByte = undefined;
      bus.plug(panel);
      showAtLast(after);
      expectPicture(after);
    }
  });

  test.each(DISPLAY_CHIPS)('%s is lit again after a dip in its power between two frames', (chip) => {
    const { panel, show, showAtLast, expectPicture } = rig({ chip });
    showAtLast(before);
    panel.powerOn();
    for (let frame = 0; frame < 72; frame++) show(before);
    expectPicture(before);
  });

  test.each([
    ['reads as all ones', (panel) => (panel.read = () => 0xff)],
    ['reads as all zeros', (panel) => (panel.read = () => 0)],
    [
      'cannot be read',
      (_, bus) => {
        const start = bus.start.bind(bus);
        bus.start = (address, isRead) => start(address, isRead) && !isRead;
      },
    ],
  ])('a clone whose status %s is left alone', (_, alter) => {
    const { panel, bus, show, showAtLast } = rig();
    alter(panel, bus);
    showAtLast(before);
    expect(Array.from({ length: 200 }, () => show(before))).not.toContain(false);
  });

  test('is missed even while the picture is still, and gets 100 ms of power before its first command', () => {
    const { panel, bus, show, showAtLast, expectPicture } = rig();
    showAtLast(before);
    bus.unplug(panel);
    expect([show(before), show(before), show(before)]).toEqual([false, false, false]);
    bus.plug(panel);
    expect(showAtLast(before)).toBeGreaterThan(6);
    expectPicture(before);
  });
});
