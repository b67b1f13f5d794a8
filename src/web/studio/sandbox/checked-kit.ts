// What the checked bundle gives the stage. Each version of a game gets its own copy, as in `oledcade dev`.
import type { Checks, SiteTable } from '../../../compiler/checked/checks.ts';
import { Session } from '../../../runtime/session.ts';
import type { GameVersion } from '../../dev/workbench.ts';
import { type LinkedModule, linkGame } from './linker.ts';
import { FIRST_FILE, FIRST_SITE } from './protocol.ts';

export type CheckedKit = (modules: Readonly<Record<string, LinkedModule>>, table: SiteTable) => GameVersion;

export function checkedKit(checks: Checks): CheckedKit {
  return (modules, { files, sites }) => {
    Object.assign(checks.table.files, numberedFrom(FIRST_FILE, files));
    Object.assign(checks.table.sites, numberedFrom(FIRST_SITE, sites));
    return { definition: linkGame(modules, { 'oledcade:checks': { checks } }), Session };
  };
}

function numberedFrom<Item>(first: number, items: readonly Item[]): Record<number, Item> {
  return Object.fromEntries(items.map((item, index) => [first + index, item]));
}
