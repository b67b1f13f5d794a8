// What is fitted to the board, as constants. For each image, `firmwareEntry` puts a text of its own in this file's place.
import type { DisplayChip } from '../../drivers/oled.ts';
import { UNO_WIRING, type Wiring } from '../../emulator/wiring.ts';

export const WIRING: Wiring = UNO_WIRING;
export const DISPLAY_CHIP: DisplayChip = 'ssd1306';
