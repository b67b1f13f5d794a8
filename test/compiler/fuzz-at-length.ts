// `npm run fuzz` tries random programs for as long as it is asked to, and prints the first fault that it finds, cut down.
import { parseArgs } from 'node:util';
import { printC } from '../../src/compiler/c/index.ts';
import { faultIn, programFor } from '../support/fuzz-avr.ts';
import { simulatedReports } from '../support/random-low-program.ts';
import { buildForAvr } from '../support/run-low-avr.ts';
import { shrunk } from '../support/shrink-low-program.ts';
import type { Target } from './differential.ts';
import { compare } from './fuzzer/compare.ts';
import { ORDINARY } from './fuzzer/ordinary.ts';
import { type Family, sourceOf } from './fuzzer/sample.ts';
import { shrunkSample } from './fuzzer/shrink.ts';
import { WHOLE_NUMBERS } from './fuzzer/whole-numbers.ts';

const USAGE = 'Usage: npm run fuzz -- [seconds] [first seed] [--only ordinary|whole-numbers|back-end] [--simulated]';
/** The emulated AVR is slow, so it gets one batch in this many. */
const AVR_EVERY = 8;

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, simulated: { type: 'boolean' } },
  allowPositionals: true,
});
const [seconds = 60, firstSeed = Date.now() % 1_000_000_000] = positionals.map(Number);

function fuzzBackEnd(end: number): string {
  let seed = firstSeed;
  for (; Date.now() < end; seed++) {
    const fault = faultIn(programFor(seed), seed);
    if (!fault) continue;
    console.log(`Seed ${seed}: ${fault}\nCutting it down…`);
    const smallest = shrunk(programFor(seed), (candidate) => {
      try {
        return faultIn(candidate, seed, simulatedReports(candidate, 100_000)) !== undefined;
      } catch {
        return false;
      }
    });
    console.log(`${printC(smallest).source}\n${faultIn(smallest, seed)}`);
    console.log(buildForAvr(smallest).image.listing());
    process.exit(1);
  }
  return `${seed - firstSeed} programs gave the simulator's results`;
}

function show(family: Family, seed: number, { where, what }): never {
  console.log(`Seed ${seed}, ${where}: ${what}\nCutting it down…`);
  const targets = ['compiler', 'simulator'].includes(where) ? [] : [where];
  const differencesOf = (samples) => compare(family, samples, targets).map(({ difference }) => difference);
  // Another fault will not do, or it would drift to a cut that broke the program.
  const kindOf = (text?: string) => text?.replace(/-?\d+/g, '').slice(0, 20);
  const smallest = shrunkSample(family.sample(seed), (samples) =>
    differencesOf(samples).map((each) => kindOf(each?.what) === kindOf(what)),
  );
  console.log(`${sourceOf(smallest, 0)}\n${differencesOf([smallest])[0]?.what ?? 'It shows only among its batch.'}`);
  process.exit(1);
}

function fuzzFamily(family: Family, end: number): string {
  const counts = { simulator: 0, pc: 0, avr: 0, builtIn: 0 };
  for (let batch = 0; Date.now() < end; batch++) {
    const seeds = Array.from({ length: family.batchSize }, (_, index) => firstSeed + batch * family.batchSize + index);
    const targets: Target[] = values.simulated ? [] : batch % AVR_EVERY === 0 ? ['pc', 'avr', 'builtIn'] : ['pc'];
    for (const [index, { compared, difference }] of compare(family, seeds.map(family.sample), targets).entries()) {
      if (difference) show(family, seeds[index], difference);
      if (compared > 0) for (const where of ['simulator', ...targets]) counts[where]++;
    }
  }
  return `${counts.simulator} programs gave JavaScript's results on the simulator, ${counts.pc} as C and ${counts.avr} on an AVR from both compilers`;
}

const SUBJECTS: Record<string, (end: number) => string> = {
  ordinary: (end) => fuzzFamily(ORDINARY, end),
  'whole-numbers': (end) => fuzzFamily(WHOLE_NUMBERS, end),
  'back-end': fuzzBackEnd,
};

const chosen = Object.entries(SUBJECTS).filter(([name]) => name === (values.only ?? name));
if (!(seconds > 0 && Number.isInteger(firstSeed) && firstSeed >= 0 && chosen.length > 0)) {
  console.error(USAGE);
  process.exit(2);
}
for (const [name, fuzz] of chosen)
  console.log(`${name}, from seed ${firstSeed}: ${fuzz(Date.now() + (seconds * 1000) / chosen.length)}.`);
