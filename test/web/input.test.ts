import { describe, expect, it } from 'vitest';
import { BUILT_IN_LEVELS } from '../../src/games/maze/built-in.ts';
import { buttonBit } from '../../src/kit/input.ts';
import { freeze, PHONE, step, useBrowser, withPlayer } from '../support/browser.ts';
import { keysToWin } from '../support/maze-keys.ts';

const open = useBrowser();

async function openFrozen(address, options) {
  const page = await open(address, options);
  await freeze(page);
  return page;
}

const buttonsOf = async (page, ticks) => (await step(page, ticks)).map((input) => input.buttons);
const bits = (...names) => names.map((name) => (name ? buttonBit(name) : 0));
const isInPlay = (page) => withPlayer(page, (player) => player.session.context.inPlay);

async function stepIntoPlay(page) {
  await withPlayer(page, (player) => {
    while (!player.session.context.inPlay && player.session.ticks < 600) player.step();
  });
  expect(await isInPlay(page)).toBe(true);
}

/** Real touches, as places from 0 to 1 within elements. */
async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  return async (type, ...places) => {
    const touchPoints = [];
    for (const [selector, x = 0.5, y = 0.5] of places) {
      const box = await page.locator(selector).boundingBox();
      touchPoints.push({ x: box.x + box.width * x, y: box.y + box.height * y, id: touchPoints.length });
    }
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };
}

describe('keys', () => {
  it('open a game from the launcher and show its controls', async () => {
    const page = await openFrozen('#/');
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await withPlayer(page, (player) => player.step(30));
    await page.getByRole('application', { name: 'Game screen: Snake' }).waitFor();
    expect(await page.getByLabel('Speed').count()).toBe(1);
  });

  it('lose no tap that is shorter than a tick, in either case or on a Russian layout', async () => {
    const page = await openFrozen('#/console-snake');
    for (const key of ['ArrowUp', 'ArrowLeft', 'Shift+KeyS']) await page.keyboard.press(key);
    const devtools = await page.context().newCDPSession(page);
    for (const type of ['keyDown', 'keyUp']) {
      await devtools.send('Input.dispatchKeyEvent', { type, key: 'З', code: 'KeyP' });
    }
    expect(await buttonsOf(page, 5)).toEqual(bits('up', 'left', 'a', 'pause', ''));
    expect(await page.getByRole('status').textContent()).toBe('Paused');
  });

  it('include WASD, and one of your own for each button, which is shown, kept and can be dropped', async () => {
    const page = await openFrozen('#/snake');
    const buttonsFor = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return buttonsOf(page, keys.length);
    };
    const choose = async (button, key) => {
      await page.getByRole('textbox', { name: button, exact: true }).click();
      await page.keyboard.press(key);
    };
    expect(await buttonsFor('w', 's', 'a', 'j')).toEqual(bits('up', 'down', 'left', ''));
    await page.getByText('Keys', { exact: true }).click();
    await choose('B', 'j');
    await choose('Up', 'j');
    await choose('Down', 'w');
    expect(await buttonsFor('j', 'w', 'ArrowUp', 'x')).toEqual(bits('up', 'down', 'up', 'b'));
    expect(await page.locator('dt').first().innerText()).toMatch(/^J\s*W\s*←\s*→$/);
    await page.reload();
    await freeze(page);
    expect(await buttonsFor('w')).toEqual(bits('down'));
    await page.getByText('Keys', { exact: true }).click();
    await page.getByRole('button', { name: 'Standard keys' }).click();
    expect(await buttonsFor('w', 'j')).toEqual(bits('up', ''));
  });

  it('win the last maze by taps, and the progress is there after a reload', async () => {
    const page = await openFrozen('#/maze?level=5');
    await stepIntoPlay(page);
    for (const [index, key] of keysToWin(BUILT_IN_LEVELS[4]).entries()) {
      await page.keyboard.press(`Arrow${key[0].toUpperCase()}${key.slice(1)}`);
      if (index % 50 === 49) await step(page, 50);
    }
    await step(page, 100);
    expect(await withPlayer(page, (player) => player.session.context.outcome)).toBe('won');
    await page.reload();
    const times = await withPlayer(page, (player) => player.session.setup.games[0].save.classicTimes);
    expect(times.map(Boolean)).toEqual([false, false, false, false, true]);
  });

  it('hold a button until its last key is up or the window loses focus', async () => {
    const page = await openFrozen('#/dino');
    await page.keyboard.down('Space');
    await page.keyboard.press('z');
    expect(await buttonsOf(page, 4)).toEqual(bits('a', 'a', 'a', 'a'));
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    expect(await buttonsOf(page, 1)).toEqual([0]);
  });

  it('are left to a focused control, and come back to the game after a click', async () => {
    const page = await openFrozen('#/snake');
    await page.getByLabel('Sound').press('Space');
    await page.keyboard.press('Control+s');
    expect([await page.getByLabel('Sound').isChecked(), await buttonsOf(page, 1)]).toEqual([false, [0]]);
    await page.getByLabel('Sound').click();
    await page.keyboard.press('Space');
    expect([await page.getByLabel('Sound').isChecked(), await buttonsOf(page, 1)]).toEqual([true, bits('a')]);
  });
});

describe('touch', () => {
  it('slides over the pad while another finger holds A', async () => {
    const page = await openFrozen('#/dino', PHONE);
    const touch = await fingers(page);
    await touch('touchStart', ['.pad', 0.5, 0.1]);
    await touch('touchMove', ['.pad', 0.1, 0.5]);
    await touch('touchStart', ['.pad', 0.1, 0.5], ['[data-button=a]']);
    expect(await buttonsOf(page, 3)).toEqual([...bits('up', 'left'), buttonBit('left') | buttonBit('a')]);
    await touch('touchEnd');
    expect(await buttonsOf(page, 1)).toEqual([0]);
  });

  it('gives one press for a tap on a button or the screen, and two turns for a swipe round a corner', async () => {
    const page = await openFrozen('#/snake', PHONE);
    await page.getByRole('button', { name: 'B', exact: true }).tap();
    await page.getByRole('application').tap();
    const touch = await fingers(page);
    await touch('touchStart', ['.screen', 0.5, 0.8]);
    await touch('touchMove', ['.screen', 0.5, 0.3]);
    await touch('touchMove', ['.screen', 0.2, 0.3]);
    await touch('touchEnd');
    expect(await buttonsOf(page, 5)).toEqual(bits('b', 'a', 'up', 'left', ''));
  });

  it('holds A while a finger rests on the screen in Dino, and not in a swipe', async () => {
    const page = await openFrozen('#/dino', PHONE);
    await page.getByRole('application').tap();
    await stepIntoPlay(page);
    const touch = await fingers(page);
    await touch('touchStart', ['.screen']);
    await page.locator('[data-button=a].down').waitFor();
    expect(new Set(await buttonsOf(page, 20))).toEqual(new Set(bits('a')));
    await touch('touchEnd');
    expect(await buttonsOf(page, 2)).toEqual([0, 0]);

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 600_000);
    await page.mouse.move(180, 150);
    await page.mouse.down();
    await page.mouse.move(180, 160);
    await page.clock.runFor(200);
    await page.mouse.move(180, 200);
    expect(await buttonsOf(page, 2)).toEqual(bits('down', 'down'));
  });

  it('works menus with the stick, and tilts by it in play', async () => {
    const page = await openFrozen('#/maze', PHONE);
    const touch = await fingers(page);
    await touch('touchStart', ['.stick', 0.95, 0.5]);
    await touch('touchEnd');
    expect(await buttonsOf(page, 2)).toEqual(bits('right', ''));
    await stepIntoPlay(page);
    await touch('touchStart', ['.stick', 0.5, 0.6]);
    expect((await step(page))[0]).toMatchObject({ buttons: 0, tiltX: 0, tiltY: 33 });
    await touch('touchMove', ['.stick', 0.02, 0.5]);
    expect((await step(page))[0]).toMatchObject({ buttons: 0, tiltX: -330, tiltY: 0 });
    await touch('touchEnd');
    expect((await step(page))[0]).toMatchObject({ tiltX: 0 });
  });
});

describe('phone tilt', () => {
  async function hold(page, beta, gamma) {
    await page.evaluate(
      (angles) => {
        dispatchEvent(new DeviceOrientationEvent('deviceorientation', angles));
        return new Promise(requestAnimationFrame);
      },
      { beta, gamma },
    );
    const [{ tiltX, tiltY }] = await step(page);
    return [tiltX, tiltY];
  }

  it('is measured from the grip in which it was switched on, and turns with the screen', async () => {
    const page = await openFrozen('#/maze', PHONE);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('DeviceOrientation.setDeviceOrientationOverride', { alpha: 0, beta: 40, gamma: 0 });
    await page.getByLabel('Steer by tilting').tap();
    await page.getByText('Tilt is on').waitFor();
    expect(await hold(page, 40, 0)).toEqual([0, 0]);
    expect(await hold(page, 50, 0)).toEqual([0, 170]);
    await hold(page, 0, 0);
    await page.getByRole('button', { name: 'Set level' }).click();
    expect(await hold(page, 0, -10)).toEqual([-170, 0]);

    const screenOrientation = { type: 'landscapePrimary', angle: 90 };
    const metrics = { width: 640, height: 360, deviceScaleFactor: 2, mobile: true, screenOrientation };
    await devtools.send('Emulation.setDeviceMetricsOverride', metrics);
    await hold(page, 0, 0);
    await page.getByRole('button', { name: 'Set level' }).dispatchEvent('click');
    expect(await hold(page, 10, 0)).toEqual([170, 0]);
  });

  it.each([
    ['denied', /did not allow/],
    ['granted', /reports no tilt/],
  ])('says why there is none when permission is %s', async (answer, message) => {
    const page = await open('#/maze', PHONE);
    await page.evaluate((given) => {
      DeviceOrientationEvent.requestPermission = async () => (navigator.userActivation.isActive ? given : 'denied');
    }, answer);
    await page.getByLabel('Steer by tilting').tap();
    await page.getByText(message).waitFor();
    expect(await page.getByLabel('Steer by tilting').isChecked()).toBe(false);
  });
});

describe("an iPhone's permission for tilt", () => {
  /**
   * Stands in for Safari. It asks only while a tap is being handled, sends no reading before it is allowed to, and
   * gives the page's turn in `window.orientation` alone.
   */
  function safari() {
    if (!isSecureContext) return;
    window.iPhone = { asked: 0, angles: { beta: 0, gamma: 0 } };
    Object.defineProperty(screen, 'orientation', { value: undefined });
    Object.defineProperty(navigator, 'wakeLock', { value: undefined });
    Object.defineProperty(window, 'orientation', { value: 90 });
    DeviceOrientationEvent.requestPermission = async () => {
      if (!window.event?.isTrusted) throw new DOMException('It needs a user gesture.', 'NotAllowedError');
      iPhone.asked++;
      const answer = await new Promise((resolve) => Object.assign(iPhone, { answer: resolve }));
      const send = () => dispatchEvent(new DeviceOrientationEvent('deviceorientation', iPhone.angles));
      if (answer === 'granted') setInterval(send, 16);
      return answer;
    };
  }

  it('is asked for in a tap, may be refused or take a while, and lasts from game to game', async () => {
    const page = await open('#/snake', { ...PHONE, before: safari });
    const tilt = page.getByLabel('Steer by tilting');
    expect(await page.evaluate(() => iPhone.asked)).toBe(0);
    await tilt.tap();
    await page.evaluate(() => iPhone.answer('denied'));
    await page.getByText(/did not allow/).waitFor();
    await tilt.tap();
    // Longer than the page waits for a first reading.
    await page.evaluate(() => setTimeout(iPhone.answer, 1700, 'granted'));
    await page.getByText('Tilt is on').waitFor();
    await page.getByRole('link', { name: 'Maze' }).tap();
    await page.getByRole('application', { name: 'Maze' }).waitFor();
    await page.evaluate(() => Object.assign(iPhone.angles, { beta: 5 }));
    await page.waitForFunction(() => document.querySelector('.player').player.session.machine.input.tiltX === 85);
    expect([await tilt.isChecked(), await page.evaluate(() => iPhone.asked)]).toEqual([true, 2]);
  });
});

it("does not take the gamepad's press that opened a game as its start", async () => {
  const page = await open('#/');
  await page.waitForFunction(() => document.querySelector('.player').player.session.ticks > 0);
  await page.keyboard.press('ArrowDown');
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ buttons: [{ pressed: true }], axes: [] }];
  });
  await page.getByRole('application', { name: 'Snake' }).waitFor();
  await page.waitForFunction(() => document.querySelector('.player').player.session.ticks > 5);
  expect(await isInPlay(page)).toBe(false);
});

it('reads the buttons and the stick of a gamepad', async () => {
  const page = await openFrozen('#/snake');
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const hold = (pressed, axes) =>
    page.evaluate(
      (pad) => {
        const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === pad.pressed }));
        navigator.getGamepads = () => [null, { buttons, axes: pad.axes }];
        return new Promise(requestAnimationFrame);
      },
      { pressed, axes },
    );
  await hold(0, [0.1, 0.1]);
  await hold(13, [0, 0]);
  await hold(-1, [-0.9, 0.2]);
  await hold(-1, [0, 0]);
  expect(await buttonsOf(page, 4)).toEqual(bits('a', 'down', 'left', ''));
});

it('takes a letter that is no button only where a game asks for any key', async () => {
  const page = await openFrozen('#/console-snake');
  const phaseAfter = async (key, ticks) => {
    await page.keyboard.press(key);
    await step(page, ticks);
    return withPlayer(page, (player) => player.session.game.phase);
  };
  expect(await phaseAfter('m', 2)).toBe('title');
  expect(await phaseAfter('s', 400)).toBe('wall');
  expect(await phaseAfter('Shift', 2)).toBe('wall');
  expect(await phaseAfter('m', 2)).toBe('title');
});
