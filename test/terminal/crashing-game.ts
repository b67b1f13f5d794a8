// Plays a source that fails on the first key press, in the way that the command line names.
import { playInTerminal } from '../../src/terminal/player.ts';

function crash(): never {
  throw new Error('The game broke');
}

const FAILURES = { tick: crash, timer: () => setTimeout(crash), exit: () => process.exit(3) };

await playInTerminal({
  tick: ({ buttons }) => buttons !== 0 && FAILURES[process.argv[2]](),
  draw: () => ({ kind: 'pixels', width: 128, height: 64, pixels: new Uint8Array(1024), inverted: false }),
  tapTicks: () => 1,
  caption: () => ({ title: 'Fragile', hints: [] }),
});
