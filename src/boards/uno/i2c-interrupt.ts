// Only an image whose display is on I2C has this handler.
import { sendInBackground } from './i2c.ts';

export function TWI_vect(): void {
  sendInBackground();
}
