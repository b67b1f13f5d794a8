// The compiler, as the studio asks it. It runs a game's set-up, so it lives only in the sandbox.
import { firmwareEntry } from '../../../boards/entry.ts';
import { type FirmwareGame, planFirmware } from '../../../boards/plan.ts';
import { CompileError } from '../../../compiler/diagnostics.ts';
import { compile } from '../../../compiler/index.ts';
import type { VirtualFiles } from '../../../compiler/program.ts';
import type { Language } from '../../../kit/words.ts';
import { toProblem } from '../../dev/protocol.ts';
import { type Files, FOLDER, MAIN_FILE } from '../project/project.ts';
import { evaluated } from '../sandbox/evaluated.ts';
import { linkGame } from '../sandbox/linker.ts';
import type { Findings } from '../sandbox/protocol.ts';
import { buildModules } from './modules.ts';

export class Compiler {
  /** What would keep a game off an Uno, and how it fits there. */
  examine(files: Files, language: Language): Findings {
    try {
      const game = gameOf(files);
      if (game.definition.kind === 'text')
        return { problems: [], fit: { gauges: [], note: 'A text game runs on no board.' } };
      const firmware = firmwareEntry(
        planFirmware({ title: 'Arduino Uno', rows: [64, 32] }, { games: [game], language }),
      );
      const { gameBytes, heap } = compile({ ...firmware, files: { ...inFolder(files), ...firmware.files } });
      return {
        problems: [],
        fit: { gauges: [{ label: 'Game', bytes: (gameBytes[0] ?? 0) + (heap?.launchBytes ?? 0) }] },
      };
    } catch (error) {
      if (error instanceof CompileError) return { problems: error.diagnostics.map(toProblem) };
      return { problems: [{ problem: error instanceof Error ? error.message : String(error), fix: '' }] };
    }
  }
}

function gameOf(files: Files): FirmwareGame {
  return { definition: linkGame(evaluated(buildModules(files))), file: FOLDER + MAIN_FILE };
}

function inFolder(files: Files): VirtualFiles {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [FOLDER + name, text]));
}
