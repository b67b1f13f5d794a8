// The player of a page that the studio writes.
import { start } from '../../standalone/main.ts';
import { type LinkedModule, linkGame } from './linker.ts';

export function play(modules: Readonly<Record<string, LinkedModule>>): void {
  start({ games: [{ definition: linkGame(modules) }] });
}
