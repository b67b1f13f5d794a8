// Only an image whose buzzer is on another pin than D9 has this handler.
import { chip } from '../avr/chip.ts';
import { WIRING } from '../avr/fitted.ts';

/** Writing to a PIN register toggles the pin. */
export function TIMER1_COMPA_vect(): void {
  chip.write(WIRING.buzzer.input, WIRING.buzzer.mask);
}
