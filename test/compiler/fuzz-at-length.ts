// `npm run fuzz -- [seconds] [first seed]` fuzzes the AVR back end, and prints the first fault that it finds, cut down.
import { printC } from '../../src/compiler/c/index.ts';
import { faultIn, programFor } from '../support/fuzz-avr.ts';
import { simulatedReports } from '../support/random-low-program.ts';
import { buildForAvr } from '../support/run-low-avr.ts';
import { shrunk } from '../support/shrink-low-program.ts';

const [seconds = 60, firstSeed = Date.now() % 1_000_000_000] = process.argv.slice(2).map(Number);
if (!(seconds > 0 && Number.isInteger(firstSeed) && firstSeed >= 0)) {
  console.error('Usage: npm run fuzz -- [seconds] [first seed]');
  process.exit(2);
}

function show(seed) {
  const smallest = shrunk(programFor(seed), (candidate) => {
    try {
      return faultIn(candidate, seed, simulatedReports(candidate, 100_000)) !== undefined;
    } catch {
      return false;
    }
  });
  console.log(`${printC(smallest).source}\n${faultIn(smallest, seed)}`);
  console.log(buildForAvr(smallest).image.listing());
}

const end = Date.now() + seconds * 1000;
let seed = firstSeed;
for (; Date.now() < end; seed++) {
  const fault = faultIn(programFor(seed), seed);
  if (!fault) continue;
  console.log(`Seed ${seed}: ${fault}\nCutting it down…`);
  show(seed);
  process.exit(1);
}
console.log(`${seed - firstSeed} programs from seed ${firstSeed} gave the simulator's results.`);
