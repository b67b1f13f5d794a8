// What a game that does not fit is told.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { checkGame, GameTooLarge } from '../../src/authoring/check.ts';
import { loadGame } from '../../src/authoring/load.ts';
import { UNO } from '../../src/boards/uno/board.ts';
import { scratchFolder } from '../support/command.ts';
import { writeFiles } from '../support/project.ts';
import { gameText } from '../web/dev-game.ts';

async function refusalOf(file) {
  const error = await checkGame(UNO, { games: [{ definition: await loadGame(file), file }] }).catch((each) => each);
  expect(error).toBeInstanceOf(GameTooLarge);
  const [{ problem, lineText }] = error.diagnostics;
  return {
    problem,
    lineText,
    needed: Number(/it needs ([\d,]+) B/.exec(problem)[1].replace(',', '')),
    ...error.report,
  };
}

test('RAM is put down to what takes it, and what is needed counts the stack', async () => {
  const file = fileURLToPath(new URL('../fixtures/wrong-culprit.ts', import.meta.url));
  const { problem, lineText, needed, memory } = await refusalOf(file);
  expect(problem).toMatch(/of RAM, and there is room for 2,048 B\. The biggest users: \S*trail\S* \(1,800 B\), /);
  expect(problem).toContain(`the stack (${memory.stack} B)`);
  expect(problem).not.toContain('level');
  expect(lineText).toContain('trail = new Uint8Array(1800)');
  expect([needed, memory.stack > 0]).toEqual([memory.ram + memory.stack, true]);
});

test('the flash that is needed counts the code, when the data alone would fit', async () => {
  const folder = scratchFolder();
  const top = 'const TABLE = Uint8Array.from({ length: 30000 }, (_, index) => index * 7);';
  writeFiles(folder, { 'game.ts': gameText({ top, draw: 'screen.pixel(TABLE[this.ticks * 100], 0);' }) });
  const { problem, lineText, needed, memory } = await refusalOf(`${folder}/game.ts`);
  expect(problem).toMatch(/of flash, and there is room for 32,256 B\. The biggest users: \S*TABLE\S* \(30,000 B\), /);
  expect([lineText, needed, needed > 32_256]).toEqual([top, memory.flash, true]);
});
