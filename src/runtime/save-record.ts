// Between a save's fields and its record. Set-up runs this as part of `session.ts`, so it imports no package.
import type { GameDefinition } from '../kit/game.ts';
import type { SaveData } from './save-data.ts';

/** Lays a save out as the kit and the boards hold it. */
export function fillRecord(definition: GameDefinition, data: SaveData, record: Uint16Array): void {
  record.fill(0);
  for (const [name, { slot, count }] of Object.entries(definition.save ?? {})) {
    record.set(data[name]?.slice(0, count) ?? [], slot);
  }
}

export function readRecord(definition: GameDefinition, record: Uint16Array): SaveData {
  const fields = Object.entries(definition.save ?? {});
  return Object.fromEntries(fields.map(([name, { slot, count }]) => [name, [...record.subarray(slot, slot + count)]]));
}
