// Saves in two banks of EEPROM or flash. A change copies the current bank into the other one, so the current one is
// whole whenever the power fails. A bank is 16-bit words, low byte first:
//
//   FORMAT, then for each game (slot id, count, that many numbers), then END, a sequence number, and a CRC of all before
//
// Of two whole banks, the one with the later sequence number is current. Games that are not in this firmware keep
// their slots for as long as there is room; those saved longest ago go first.
import type { Int, u8, u16 } from '../kit/numbers.ts';
import type { Save } from '../kit/save.ts';
import type { Hardware } from './hardware.ts';

/** 'o' and version 1. */
const FORMAT = 0x016f;
const END = 0xffff;
const BANK_WORDS = 256;
const CRC_POLYNOMIAL = 0x1021;

/** In play, a number such as a best score may change again at once, and each write wears the cells. */
const QUIET_TICKS_IN_PLAY = 120;
/** An EEPROM byte takes 3.4 ms. The first costs nothing, because nothing waits for it. */
const BYTES_A_TICK_IN_PLAY = 1;
const BYTES_A_TICK_AT_REST = 2;
const ALL_BYTES = 0xffff;

type Bank = Int<0, 1>;
type Position = Int<0, 1023>;

/** The id of the slot for a save name: its 16-bit FNV-1a hash, and never END. */
export function slotId(name: string): u16 {
  const hash = [...name].reduce((sum, character) => Math.imul(sum ^ character.charCodeAt(0), 0x01000193), 0x811c9dc5);
  return ((hash >>> 16) ^ (hash & 0xffff)) % END;
}

export class SaveSlots {
  /** Where END can stand at the latest. */
  private readonly lastEnd: Position;
  private current: Bank = 1;
  private hasCurrent = false;
  private sequence: u16 = 0;
  private id: u16 = 0;
  private count: u8 = 0;
  private isPending = false;
  private quietTicks: u8 = 0;
  // The state of one pass over the other bank.
  private position: Position = 0;
  private crc: u16 = 0;
  private bytesAllowed: u16 = 0;

  constructor(
    private readonly hardware: Hardware,
    private readonly save: Save,
    bankWords = BANK_WORDS,
  ) {
    this.lastEnd = bankWords - 3;
  }

  /** Finds the current bank. Blank or foreign storage has none, and stays untouched until there is something to save. */
  start(): void {
    for (let bank: u8 = 0; bank < 2; bank++) {
      const end = this.find(bank, END);
      if (end === 0) continue;
      this.crc = 0xffff;
      for (let position: Position = 0; position < end + 2; position++) this.addToCrc(this.read(bank, position));
      const sequence = this.read(bank, end + 1);
      const isLater = !this.hasCurrent || ((sequence - this.sequence) & 0x8000) === 0;
      if (this.crc !== this.read(bank, end + 2) || !isLater) continue;
      this.current = bank;
      this.hasCurrent = true;
      this.sequence = sequence;
    }
  }

  /** Stores what the game before left unsaved, and loads another game's `count` numbers. */
  open(id: u16, count: u8): void {
    if (this.isPending || this.save.changed) this.store(ALL_BYTES);
    this.save.changed = false;
    this.id = id;
    this.count = count;
    this.save.values.fill(0);
    const slot = this.hasCurrent ? this.find(this.current, id) : 0;
    if (slot === 0) return;
    const stored = Math.min(this.read(this.current, slot + 1), count);
    for (let index: u8 = 0; index < stored; index++)
      this.save.values[index] = this.read(this.current, slot + 2 + index);
  }

  /** Call it once a frame. It does a little of the work of saving, and never holds up play. */
  poll(inPlay: boolean): void {
    if (this.save.changed) {
      this.save.changed = false;
      this.isPending = true;
      this.quietTicks = 0;
      return;
    }
    if (!this.isPending || !this.hardware.storageReady()) return;
    const isFlash = this.hardware.storageIsFlash();
    if (!inPlay) this.store(isFlash ? ALL_BYTES : BYTES_A_TICK_AT_REST);
    else if (this.quietTicks < QUIET_TICKS_IN_PLAY) this.quietTicks++;
    else if (!isFlash) this.store(BYTES_A_TICK_IN_PLAY);
  }

  /**
   * Goes over the other bank from its start and writes the first few bytes that are not yet what they should be. A pass
   * that does not use up its allowance has finished the bank. So nothing but the storage itself remembers how far it got.
   */
  private store(bytesAllowed: u16): void {
    if (this.hardware.storageIsFlash()) this.hardware.storageErase(this.current ^ 1);
    this.bytesAllowed = bytesAllowed;
    this.position = 0;
    this.crc = 0xffff;
    this.append(FORMAT);
    this.append(this.id);
    this.append(this.count);
    for (let index: u8 = 0; index < this.count; index++) this.append(this.save.values[index]);
    if (this.hasCurrent) this.appendOtherSlots();
    const sequence = (this.sequence + 1) & 0xffff;
    this.append(END);
    this.append(sequence);
    this.append(this.crc);
    if (this.bytesAllowed === 0) return;
    this.current ^= 1;
    this.hasCurrent = true;
    this.sequence = sequence;
    this.isPending = false;
  }

  private appendOtherSlots(): void {
    let slot: Position = 1;
    // With no allowance left, reading on would only wait for the byte that is being written.
    while (this.bytesAllowed > 0 && this.read(this.current, slot) !== END) {
      const length: Position = 2 + (this.read(this.current, slot + 1) & 0xff);
      const isKept = this.read(this.current, slot) !== this.id && this.position + length <= this.lastEnd;
      for (let word: Position = 0; isKept && word < length && this.bytesAllowed > 0; word++) {
        this.append(this.read(this.current, slot + word));
      }
      slot += length;
    }
  }

  private append(word: u16): void {
    this.addToCrc(word);
    this.writeByte(this.position * 2, word & 0xff);
    this.writeByte(this.position * 2 + 1, word >> 8);
    this.position++;
  }

  private writeByte(offset: u16, value: u8): void {
    const hardware = this.hardware;
    const bank = this.current ^ 1;
    if (this.bytesAllowed === 0 || (!hardware.storageIsFlash() && hardware.storageRead(bank, offset) === value)) return;
    hardware.storageWrite(bank, offset, value);
    this.bytesAllowed--;
  }

  /** The position of a slot, or of END. It is 0 when the bank has none or is not in our format. */
  private find(bank: u8, id: u16): Position {
    if (this.read(bank, 0) !== FORMAT) return 0;
    for (let slot: Position = 1; slot <= this.lastEnd; slot += 2 + (this.read(bank, slot + 1) & 0xff)) {
      const found = this.read(bank, slot);
      if (found === id) return slot;
      if (found === END) break;
    }
    return 0;
  }

  private read(bank: u8, position: Position): u16 {
    return this.hardware.storageRead(bank, position * 2) | (this.hardware.storageRead(bank, position * 2 + 1) << 8);
  }

  private addToCrc(word: u16): void {
    let crc: u16 = this.crc ^ word;
    for (let bit = 0; bit < 16; bit++) crc = ((crc << 1) & 0xffff) ^ (crc >= 0x8000 ? CRC_POLYNOMIAL : 0);
    this.crc = crc;
  }
}
