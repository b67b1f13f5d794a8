import type { Board } from '../board.ts';
import { writeSources } from '../sources.ts';
import { PMOD_OPTIONS, settingsHeader } from './settings.ts';

export const PMOD: Board = {
  id: 'pmod',
  title: 'PmodOLED rig (Zynq or MicroBlaze)',
  wiring: [
    "PmodOLED in one Pmod port, or the board's own OLED",
    'PmodKYPD in another: 0 is A (jump), 2 4 6 8 are directions, A is pause, C is End',
  ],
  rows: [32],
  tools: [],
  options: PMOD_OPTIONS,
  display: { path: 'src/boards/pmod/display.ts', name: 'pmodDisplay' },
  async build(generated, directory, options) {
    const settings = { name: 'settings.h', text: settingsHeader(options) };
    const shims = ['pmod/main.c', 'pmod/platform_facts.h', 'polling.h', settings];
    return { files: await writeSources(generated, directory, shims) };
  },
};
