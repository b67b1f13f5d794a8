import type { Hardware } from '../drivers/hardware.ts';
import { SaveSlots, slotId } from '../drivers/save-slots.ts';
import { MAX_SAVED_NUMBERS, Save, saveLength } from '../kit/save.ts';
import { saveName } from '../runtime/save-data.ts';
import { fillRecord } from '../runtime/save-record.ts';
import type { ResolvedSetup } from '../runtime/session.ts';

const ERASED = 0xff;

/** What a board's EEPROM or flash pages would hold after it had stored the saves that a setup begins with. */
export function savedStorage({ games }: ResolvedSetup, storageBytes: number): Uint8Array {
  const bytes = new Uint8Array(storageBytes).fill(ERASED);
  const bankBytes = storageBytes / 2;
  const storage: Partial<Hardware> = {
    storageReady: () => true,
    storageIsFlash: () => true,
    storageErase: (bank) => bytes.fill(ERASED, bank * bankBytes, (bank + 1) * bankBytes),
    storageRead: (bank, offset) => bytes[bank * bankBytes + offset],
    storageWrite: (bank, offset, value) => bytes.set([value], bank * bankBytes + offset),
  };
  const save = new Save(MAX_SAVED_NUMBERS);
  const slots = new SaveSlots(storage as Hardware, save);
  // Opening a slot stores the one before.
  for (const { definition, save: data } of games) {
    slots.open(slotId(saveName(definition)), saveLength(definition.save ?? {}));
    fillRecord(definition, data, save.values);
    save.changed = save.values.some((value) => value !== 0);
  }
  slots.open(0, 0);
  return bytes;
}
