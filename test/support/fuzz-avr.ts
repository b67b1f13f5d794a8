// Holds the built-in AVR back end to the simulator, one seed at a time.
import { randomCrowdedProgram } from './random-crowded-program.ts';
import { INPUTS, randomLowProgram, simulatedReports } from './random-low-program.ts';
import { reportsOnBuiltIn } from './run-low-avr.ts';

/** Odd seeds crowd the registers, and even ones try every kind of node. */
export const programFor = (seed) =>
  seed % 2 === 1 ? randomCrowdedProgram(seed) : randomLowProgram(seed, 1 + (seed % 5));

/** What went wrong, if anything. A third of the seeds are interrupted every few instructions. */
export function faultIn(lowProgram, seed, expected = simulatedReports(lowProgram)) {
  try {
    const reports = reportsOnBuiltIn(lowProgram, INPUTS, { hasInterrupts: seed % 3 === 0 });
    const place = [...expected, undefined].findIndex((word, index) => word !== reports[index]);
    return place < 0 ? undefined : `Report ${place} is ${reports[place]}, and should be ${expected[place]}.`;
  } catch (error) {
    return error.stack;
  }
}
