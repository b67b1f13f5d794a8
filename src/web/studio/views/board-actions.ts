// The open game on its way to a board. It is compiled in the sandbox, and only the checked image comes near a port.
import { Builds } from '../../on-board/builds.ts';
import { BOARDS, lastChoice, orderOf } from '../../on-board/choice.ts';
import { openBoardDialog } from '../../on-board/dialog.ts';
import { downloadHex } from '../../on-board/files.ts';
import type { Source } from '../../on-board/source.ts';
import { fitsOnlyAnUno } from '../../on-board/upload.ts';
import { BOARD_WORDS } from '../../on-board/words.ts';
import type { Desk } from '../desk.ts';
import { downloadName } from './download-name.ts';

const sources = new WeakMap<Desk, Source>();

export async function putOnBoard(desk: Desk): Promise<void> {
  const { main: parent, language, signal } = desk.visit;
  if (!parent.querySelector('.on-board')) void openBoardDialog({ parent, language, signal }, sourceOf(desk));
}

/** For the board that was last chosen, which at first is an Uno. The dialog explains a refusal. */
export async function downloadFirmware(desk: Desk): Promise<void> {
  const { language, signal } = desk.visit;
  const [source, words] = [sourceOf(desk), BOARD_WORDS[language]];
  const name = source.fileName();
  const built = await source.builds.of(orderOf(lastChoice(), source.content(), language));
  if (signal.aborted) return;
  if (built.kind !== 'built') return putOnBoard(desk);
  downloadHex(built, name);
  const said = words.downloaded(`${name}.hex`, BOARDS[built.order.board].name);
  desk.notify([said, ...(fitsOnlyAnUno(built) ? [words.notForNano] : []), desk.visit.words.otherBoards].join(' '));
}

function sourceOf(desk: Desk): Source {
  const { project, runner } = desk;
  const source = sources.get(desk) ?? {
    builds: new Builds((order) => runner.withCompiler<unknown>((compiler) => compiler.build(order))),
    content: () => ({ files: project.files }),
    caution: () => (runner.state.board?.files === project.files ? runner.state.board.problems[0]?.problem : undefined),
    fileName: () => downloadName(project.state.name),
  };
  sources.set(desk, source);
  return source;
}
