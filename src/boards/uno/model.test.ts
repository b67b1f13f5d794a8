import { expect, it } from 'vitest';
import definition from '../../games/test-card/game.ts';
import { planFirmware } from '../plan.ts';
import { UNO } from './board.ts';
import { UNO_MODEL } from './model.ts';

it('the model alone plans the same firmware as the whole board', () => {
  const request = { games: [{ definition, file: '/game.ts' }] };
  expect(planFirmware(UNO_MODEL, request)).toEqual(planFirmware(UNO, request));
});
