// The kit's calls that no built-in game makes, as real firmware against a checked run in Node.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { Trial } from '../../src/authoring/trial.ts';
import { verifyFirmware } from '../../src/boards/verify.ts';
import { inputFrom } from '../../src/runtime/input-frame.ts';
import { buildUno, chain, hold, powerOn, taps } from '../support/uno-firmware.ts';

const CASES = ['drawing', 'moving'].flatMap((name) => ['builtin', 'gcc'].map((compiler) => [name, compiler]));

test.for(CASES)('kit/%s.ts, built by %s, shows the same frames on the virtual Uno', async ([name, compiler]) => {
  const file = fileURLToPath(new URL(`kit/${name}.ts`, import.meta.url));
  const firmware = await buildUno([file], { compiler });
  const { uno, rig } = powerOn(firmware);
  const session = (await Trial.of([file])).open(firmware.plan.setup);
  const holding = (button) => hold(inputFrom({ buttons: [button] }), 40);
  const inputs = chain(holding('right'), taps('a', 'pause', 'pause'), holding('left'), holding('right'), taps('a'));
  const verdict = verifyFirmware(uno, session, inputs, { hasSensor: false, pixelsOnly: true });
  expect([verdict.failure, rig.panel.faults]).toEqual([undefined, []]);
  expect(verdict.framesCompared).toBeGreaterThan(30);
});

test('what a font lacks is noted by a lenient run, and shows the same on the virtual Uno', async () => {
  const file = fileURLToPath(new URL('kit/lacking.ts', import.meta.url));
  const firmware = await buildUno([file], { compiler: 'builtin' });
  const trial = await Trial.of([file], { isLenient: true });
  const verdict = verifyFirmware(powerOn(firmware).uno, trial.open(firmware.plan.setup), hold(inputFrom({}), 60), {
    hasSensor: false,
    pixelsOnly: true,
  });
  expect([verdict.failure, trial.findings().passedOver.problem]).toEqual([
    undefined,
    expect.stringContaining('no "Z"'),
  ]);
  expect(verdict.framesCompared).toBeGreaterThan(30);
});
