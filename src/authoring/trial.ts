// Checked runs that round as a board does, and what they have shown between them.
import { dirname, sep } from 'node:path';
import { type Coverage, coverageOf } from '../compiler/checked/coverage.ts';
import type { Diagnostic } from '../compiler/diagnostics.ts';
import { isOwnSource } from '../compiler/program.ts';
import type { Session, SessionSetup } from '../runtime/session.ts';
import { type CheckedGames, checkedSession, loadCheckedGames } from './load.ts';

export interface Findings {
  readonly coverage: Coverage;
  /** Whether play met fractions that a browser and a terminal will not round as a board does. */
  readonly needsFloat32: boolean;
  /** The first fault that a lenient trial went past. */
  readonly passedOver?: Diagnostic;
}

export class Trial {
  private constructor(
    private readonly checked: CheckedGames,
    private readonly files: readonly string[],
  ) {}

  /** `files` hold the games. A lenient trial stops only where an unchecked game would stop or hang. */
  static async of(files: readonly string[], { isLenient = false } = {}): Promise<Trial> {
    const checked = await loadCheckedGames(files, { roundsAll: true, isQuiet: true });
    checked.checks.isLenient = isLenient;
    return new Trial(checked, files);
  }

  open(setup: SessionSetup): Session {
    return checkedSession(this.checked, setup);
  }

  findings(): Findings {
    const { checks, float32, definitions } = this.checked;
    const lacksProperty = definitions.some((game, index) => {
      return game.kind === 'pixels' && !game.float32 && !isOwnSource(this.files[index]);
    });
    return {
      coverage: coverageOf(checks, (path) => this.isGameFile(path)),
      needsFloat32: float32.hasMetFraction && lacksProperty,
      passedOver: checks.passedOver,
    };
  }

  /** A built-in game has a folder. An author's is all that it imports, but for packages. */
  private isGameFile(path: string): boolean {
    if (!isOwnSource(path)) return !path.includes(`${sep}node_modules${sep}`) || this.files.includes(path);
    return this.files.some((file) => isOwnSource(file) && dirname(path) === dirname(file));
  }
}
