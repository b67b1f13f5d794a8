import { tune } from '../../kit/index.ts';

export const MEAL_TUNE = tune([988, 2], [1319, 4]);
export const CRASH_TUNE = tune([220, 5], [165, 5], [110, 14]);
export const WIN_TUNE = tune([523, 6], [659, 6], [784, 6], [1047, 10], [784, 5], [1047, 20]);
export const CREATURE_TUNE = tune('C6 G5 E6 C7:2', 3);
