// It uses no Node API, since the page of `oledcade dev` runs it too.
import type { GameDefinition } from '../kit/game.ts';
import { printable, UserError } from '../runtime/errors.ts';

/** Takes a file's default export. */
export function requireGame(definition: Partial<GameDefinition> | undefined, file: string): GameDefinition {
  if (definition?.kind !== undefined && typeof definition.create === 'function') return definition as GameDefinition;
  throw new UserError(
    `${printable(file)}: this file exports no game. End it with: export default defineGame({ id, title, create });`,
  );
}
