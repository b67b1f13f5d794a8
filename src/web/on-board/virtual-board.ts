// The image on an emulated board, in the arcade's handheld. The board has the parts that were chosen, fitted as they were.
import '../player/handheld.css';
import { wireUno } from '../../boards/uno/wiring.ts';
import { MARK_SHOWN } from '../../drivers/hardware.ts';
import { VirtualArduboy } from '../../emulator/arduboy.ts';
import type { VirtualAvr } from '../../emulator/avr.ts';
import { Panel } from '../../emulator/panel.ts';
import { PlayedBoard } from '../../emulator/played-board.ts';
import { createSensor, type SensorChip } from '../../emulator/sensors.ts';
import { VirtualUno } from '../../emulator/uno.ts';
import { button, element, hint, switchField } from '../dom.ts';
import { Beeper } from '../player/beeper.ts';
import { Controller } from '../player/input/controller.ts';
import { Devices } from '../player/input/devices.ts';
import { listenToKeys } from '../player/input/keyboard.ts';
import { startLoop } from '../player/loop.ts';
import { Handheld } from '../player/view/handheld.ts';
import { PLAYER_WORDS } from '../player/words.ts';
import { settings } from '../settings.ts';
import type { Firmware } from './builds.ts';
import { BOARDS } from './choice.ts';
import { BOARD_WORDS } from './words.ts';

/** A slow device plays slowly, and does not stop answering. */
const MOST_MILLISECONDS_A_FRAME = 20;

export interface VirtualBoardOptions {
  readonly sensor?: SensorChip;
  readonly signal: AbortSignal;
  onBack(): void;
}

export function mountVirtualBoard(parent: HTMLElement, firmware: Firmware, options: VirtualBoardOptions): void {
  const { sensor, signal } = options;
  const { language = 'en', board: id } = firmware.order;
  const words = BOARD_WORDS[language];
  const board = powerOn(firmware, sensor);
  const played = new PlayedBoard(board, MARK_SHOWN);
  const controller = new Controller({
    wantsTilt: () => played.tilts,
    wantsHeldA: () => false,
    onPress: () => true,
    onHeld: (buttons) => handheld.showHeld(buttons),
  });
  const handheld = new Handheld(PLAYER_WORDS[language], controller, signal);
  const steer = (tilts: boolean): void => {
    played.tilts = tilts;
    handheld.showGame({ kind: 'pixels', prefersTilt: tilts }, firmware.about.title);
    handheld.focus();
  };
  const reset = (): void => {
    board.pressReset();
    handheld.focus();
  };
  const tiltsAtFirst = sensor !== undefined && firmware.prefersTilt;
  const tools = element(
    'div',
    { class: 'virtual-tools' },
    button(words.back, options.onBack),
    button(words.reset, reset),
    sensor && switchField(words.arrowsTilt, tiltsAtFirst, ({ checked }) => steer(checked)),
  );
  const view = element('div', { class: 'virtual-board' }, tools, handheld.element, hint(words.virtualHint));
  parent.append(view);
  handheld.showBadge(words.virtual(BOARDS[id].name));
  steer(tiltsAtFirst);
  signal.addEventListener('abort', () => view.remove());
  listenToKeys(controller, () => undefined, signal, parent);

  const [devices, beeper] = [new Devices(controller), new Beeper(signal)];
  startLoop((ticks) => {
    const end = performance.now() + MOST_MILLISECONDS_A_FRAME;
    devices.poll(true);
    for (let tick = 0; tick < ticks && performance.now() < end; tick++) played.tick(controller.next());
    handheld.display.show(played.frame);
    beeper.play(settings().muted ? 0 : board.toneHertz);
  }, signal);
  // No frame comes to a hidden tab to end its note.
  document.addEventListener('visibilitychange', () => beeper.play(0), { signal });
}

function powerOn({ image, order }: Firmware, sensor?: SensorChip): VirtualAvr {
  const { board, rows, display, mounting, wiring = {} } = order;
  if (board === 'arduboy') return new VirtualArduboy(image, { panel: new Panel() });
  const panel = new Panel({ ...display, rows });
  return new VirtualUno(image, {
    panel,
    sensor: sensor && createSensor(sensor, { mounting }),
    wiring: wireUno(wiring),
  });
}
