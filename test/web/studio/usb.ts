// A stand-in for Web Serial in a page, whose ports lead to boards in the test's own process.
import type { Page } from 'playwright-core';
import { VirtualUno } from '../../../src/emulator/uno.ts';
import { answering, BOOTLOADERS, unoWith } from '../../support/bootloader-uno.ts';
import { Caterina } from '../../support/caterina.ts';
import { StandInPort } from '../../support/stand-in-port.ts';

const BAUDS = { optiboot: 115_200, oldNano: 57_600 };

/** A virtual Uno with a real bootloader. Its time runs only while it answers, so a slow machine cannot outlast it. */
export class UnoOnUsb {
  readonly board;
  isBusy = false;
  /** The cable is pulled at this request. */
  pullAt = Number.POSITIVE_INFINITY;
  /** Requests wait for this. */
  gate;
  requests = 0;
  private baud = 0;
  private answer;

  constructor(private readonly bootloader = 'optiboot') {
    this.board = unoWith(bootloader);
  }

  open(baud) {
    if (this.isBusy) throw new Error('The port is busy.');
    this.baud = baud;
  }

  setSignals(areOn) {
    this.answer = areOn && this.baud === BAUDS[this.bootloader] ? answering(this.board) : undefined;
  }

  async write(bytes) {
    await this.gate?.(bytes);
    return ++this.requests === this.pullAt ? 'lost' : (this.answer?.(Uint8Array.from(bytes)) ?? []);
  }

  /** The board after its power has been off, with these parts. */
  withParts(rig) {
    return new VirtualUno(this.board.flash, rig, BOOTLOADERS[this.bootloader]);
  }
}

/** Another maker's game, whose USB code starts the bootloader when DTR drops at 1200 baud. That is another device. */
export function arduboyOnUsb(usb) {
  const caterina = new Caterina();
  let baud = 0;
  usb.devices.game = {
    open(rate) {
      baud = rate;
    },
    write: () => [],
    setSignals(areOn) {
      if (areOn || baud !== 1200) return;
      usb.devices = { bootloader: { open() {}, setSignals() {}, write: (bytes) => caterina.receivePacket(bytes) } };
    },
  };
  return caterina;
}

export class Usb {
  /** What the user does in the browser's list: picks the first device, or makes it fail with an error of this name. */
  refusal;
  timesAsked = 0;
  private readonly allowed = new Set();

  constructor(public devices = {}) {}

  /** It reloads the page, whose scripts must find the stand-in from their start. */
  async plugInto(page: Page) {
    await page.exposeFunction('callUsb', (method, ...rest) => this[method](...rest));
    await page.addInitScript(`(${installSerial})(${StandInPort})`);
    await page.reload();
    return this;
  }

  choose() {
    const [name] = Object.keys(this.devices);
    this.timesAsked++;
    if (this.refusal || !name) return { error: this.refusal ?? 'NotFoundError' };
    this.allowed.add(name);
    return { name };
  }

  list() {
    return Object.keys(this.devices).filter((name) => this.allowed.has(name));
  }

  onDevice(name, method, argument) {
    return this.devices[name][method](argument);
  }
}

/** It runs in the page. The sandbox keeps what the browser gives it. */
function installSerial(SerialPort) {
  if (window !== top) return;
  const ports = new Map();
  const line = (name) => ({
    async open(baud, listener) {
      await callUsb('onDevice', name, 'open', baud);
      return {
        async write(bytes) {
          const reply = await callUsb('onDevice', name, 'write', [...bytes]);
          if (reply === 'lost') listener.onLost();
          else listener.onBytes(Uint8Array.from(reply));
        },
        setSignals: (areOn) => callUsb('onDevice', name, 'setSignals', areOn),
        async close() {},
      };
    },
  });
  const portOf = (name) => ports.get(name) ?? ports.set(name, new SerialPort(line(name))).get(name);
  const serial = {
    getPorts: async () => (await callUsb('list')).map(portOf),
    async requestPort() {
      // Stricter than a browser, which allows a few seconds after the click.
      if (!window.event?.isTrusted) throw new DOMException('Must be handling a user gesture.', 'SecurityError');
      const { name, error } = await callUsb('choose');
      if (error) throw new DOMException('', error);
      return portOf(name);
    },
  };
  Object.defineProperty(navigator, 'serial', { value: serial });
}
