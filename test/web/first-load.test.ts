import { expect, it } from 'vitest';
import { firstLoads, MOST_FIRST_KILOBYTES } from '../support/first-load.ts';

it("the launcher's first load and each game's are within the limit", async () => {
  const loads = await firstLoads();
  expect([...loads].filter(([, kilobytes]) => kilobytes > MOST_FIRST_KILOBYTES)).toEqual([]);
  expect(loads.get('#/hopper')).toBeGreaterThan(loads.get('#/'));
});
