import { transformSync } from 'esbuild';
import { expect, it } from 'vitest';
import { placeInStack } from './stack-trace.ts';

const TEXT = 'type Unused = number;\n\nfunction fail() {\n  throw new Error();\n}';
const { map } = transformSync(TEXT, { loader: 'ts', sourcemap: true, sourcefile: 'game.ts' });
const SCRIPT = '/my games (old)/a@b/game.js';

it.each([
  ['V8', `Error: x\n    at kit (/kit.js:1:1)\n    at Object.fail [as go] (${SCRIPT}:2:9)\n    at ${SCRIPT}:1:1`],
  ['V8, without a name', `Error: x\n    at ${SCRIPT}:2:9`],
  ['Firefox', `kit@/kit.js:1:1\nfail/<@${SCRIPT}:2:9\n`],
])("finds the author's innermost line in a trace from %s", (_, stack) => {
  const place = placeInStack(stack, {
    mapOf: (script) => (script === SCRIPT ? map : undefined),
    authorsFile: (file) => (file === 'game.ts' ? { file, text: TEXT } : undefined),
  });
  expect(place).toEqual({ file: 'game.ts', line: 4, column: 3, length: 18, lineText: '  throw new Error();' });
});
