// An AVR's image in memory, from the compiler's own back end. It uses no Node API.
import { type AvrImage, type Chip, compileForAvr } from '../../compiler/avr/index.ts';
import type { VirtualFiles } from '../../compiler/program.ts';
import type { GeneratedC, MemoryUse } from '../board.ts';
import type { FirmwarePlan } from '../plan.ts';
import { type BoardModel, beginImage, type Translation } from '../translation.ts';

const POINTER_BYTES = 2;

export interface LinkedImage {
  readonly image: AvrImage;
  readonly memory: MemoryUse;
}

/** What `buildFirmware` makes with the built-in compiler, for a place with no disk. Throws a TooLarge as that does. */
export function buildImage(
  board: BoardModel,
  chip: Chip,
  plan: FirmwarePlan,
  files: VirtualFiles,
): LinkedImage & Translation {
  const { generated, finish } = beginImage(board, plan, true, files);
  const linked = linkImage(chip, generated);
  const { translation, refusal } = finish(linked.memory);
  if (refusal) throw refusal;
  return { ...translation, ...linked };
}

export function linkImage(chip: Chip, { program, linking }: GeneratedC): LinkedImage {
  const { stack, ramFor, link } = compileForAvr(program, chip);
  const { settings } = linking.settle(ramFor(linking.leastSettings) + stack.fixed, stack.perLevel, POINTER_BYTES);
  const image = link(settings);
  const { bytes, ram, flashUsers, ramUsers } = image;
  const memory = {
    flash: bytes.length,
    ram,
    stack: stack.fixed + stack.perLevel * settings.recursionLimit,
    flashUsers,
    ramUsers,
  };
  return { image, memory };
}
