import { expect, it } from 'vitest';
import { toCommonJs } from './common-js.ts';

it('gives live exports in the order of their names, as a real module does', () => {
  const text = 'const module = 1; export let zebra = module; export function ant() { zebra++; } export default 7;';
  const module = { exports: {} };
  new Function('module', 'exports', toCommonJs(text, 'game.ts').code)(module, module.exports);
  module.exports.ant();
  expect(Object.keys(module.exports)).toEqual(['ant', 'default', 'zebra']);
  expect(module.exports).toMatchObject({ default: 7, zebra: 2 });
});
