// Games that were written with no board in mind, as real firmware against a checked run in Node.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Trial } from '../../src/authoring/trial.ts';
import { buildFirmware } from '../../src/boards/build.ts';
import { rigFor, verifyFirmware } from '../../src/boards/verify.ts';
import { firstTicks, randomInput } from '../../src/boards/verify-input.ts';
import { chooseFirmware } from '../../src/cli/flags/firmware-choice.ts';
import { buildUno, powerOn } from '../support/uno-firmware.ts';
import { SAVES_BYTES } from './bluepill/flash.ts';
import { VirtualBluePill } from './bluepill/virtual-bluepill.ts';
import { scratchFolder } from './rigs.ts';

const FIXTURES = join(import.meta.dirname, '..', 'fixtures');
const GAMES = ['natural', 'styles'].flatMap((folder) =>
  readdirSync(join(FIXTURES, folder)).map((name) => `${folder}/${name}`),
);
const folder = scratchFolder();

async function expectSameFrames(file, plan, board, rig, ticks) {
  const session = (await Trial.of([file])).open(plan.setup);
  const verdict = verifyFirmware(board, session, firstTicks(randomInput(1), ticks), {
    hasSensor: false,
    pixelsOnly: true,
  });
  expect([verdict.failure, rig.panel.faults]).toEqual([undefined, []]);
  expect(verdict.framesCompared).toBeGreaterThan(10);
}

test.for(GAMES)('%s shows the same frames on the virtual Uno', async (name) => {
  const file = join(FIXTURES, name);
  const firmware = await buildUno([file]);
  const { uno, rig } = powerOn(firmware);
  await expectSameFrames(file, firmware.plan, uno, rig, 300);
});

test.for(['natural/asteroids.ts', 'natural/dungeon.ts'])('%s shows them on the virtual Blue Pill', async (name) => {
  const file = join(FIXTURES, name);
  const { board, request } = await chooseFirmware([file], { board: 'bluepill' });
  const { plan, files } = await buildFirmware(board, request, join(folder, name));
  const rig = rigFor(plan, SAVES_BYTES);
  const bluePill = new VirtualBluePill(readFileSync(files[0]), rig);
  onTestFinished(() => bluePill.close());
  await expectSameFrames(file, plan, bluePill, rig, 120);
});
