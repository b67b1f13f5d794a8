// What the checked bundle gives the stage. Each version of a game gets its own copy, as in `oledcade dev`.
import type { Checks } from '../../../compiler/checked/checks.ts';
import { Session } from '../../../runtime/session.ts';
import type { GameVersion } from '../../dev/workbench.ts';
import { type LinkedModule, linkGame } from './linker.ts';
import type { GameBuild } from './protocol.ts';

export type CheckedKit = (modules: Readonly<Record<string, LinkedModule>>, table: GameBuild['table']) => GameVersion;

export function checkedKit(checks: Checks): CheckedKit {
  return (modules, { files, sites }) => {
    Object.assign(checks.table.files, files);
    Object.assign(checks.table.sites, sites);
    return { definition: linkGame(modules, { 'oledcade:checks': { checks } }), Session };
  };
}
