// What can go wrong in an upload, and what to do about it. A page shows these too, so each is in every language.
import { UserError } from '../runtime/errors.ts';

export function noBootloader(port: string, bauds: readonly number[]): UserError {
  return new UserError({
    en:
      `No bootloader answered on ${port} at ${bauds.join(' or ')} baud. Check that this is the port of an Uno R3 or a ` +
      'classic Nano, close any serial monitor, and take any wires off D0 and D1.',
    ru:
      `Загрузчик не ответил на ${port} при скорости ${bauds.join(' или ')} бод. Проверьте, что это порт Uno R3 или ` +
      'классической Nano, закройте монитор порта и отключите провода от D0 и D1.',
  });
}

export function noArduboy(): UserError {
  return new UserError({
    en:
      "No Arduboy's bootloader answered. Check that the board is an Arduboy, that it is switched on and that its cable " +
      'carries data. Then try again, and press its reset button when asked.',
    ru:
      'Загрузчик Arduboy не ответил. Проверьте, что это Arduboy, что он включён и что кабель передаёт данные. ' +
      'Затем повторите и нажмите кнопку сброса, когда появится подсказка.',
  });
}

export function notAnUno(signature: string): UserError {
  return new UserError({
    en:
      `This board has no ATmega328P, 328 or 328PB (its signature is ${signature}), so it is not an Uno R3 or a classic ` +
      'Nano. Nothing was written. Try "oledcade build --board arduino".',
    ru:
      `На этой плате не ATmega328P, 328 или 328PB (сигнатура ${signature}), значит, это не Uno R3 и не классическая ` +
      'Nano. Ничего не записано. Попробуйте "oledcade build --board arduino".',
  });
}

export function notAnArduboy(signature: string): UserError {
  return new UserError({
    en: `This board has no ATmega32U4 (its signature is ${signature}), so it is not an Arduboy. Nothing was written. Check the port.`,
    ru: `На этой плате не ATmega32U4 (сигнатура ${signature}), значит, это не Arduboy. Ничего не записано. Проверьте порт.`,
  });
}

export function tooLarge(bytes: number, room: number): UserError {
  return new UserError({
    en: `This image of ${english(bytes)} would overwrite the bootloader: the board has room for ${english(room)}.`,
    ru: `Прошивка размером ${russian(bytes)} затёрла бы загрузчик: на плате помещается ${russian(room)}.`,
  });
}

export function tooLargeForNano(bytes: number, room: number): UserError {
  return new UserError({
    en:
      `A Nano has room for ${english(room)}, and this image of ${english(bytes)} would lock it out of its bootloader. ` +
      'If the board is an Uno, add --not-a-nano, at the usual baud rate.',
    ru:
      `В Nano помещается ${russian(room)}, и прошивка размером ${russian(bytes)} закрыла бы доступ к загрузчику. ` +
      'Если это Uno, добавьте --not-a-nano и оставьте обычную скорость.',
  });
}

export function cutOff(): UserError {
  return new UserError({
    en: 'The upload was cut off. Check the cable, close any serial monitor and try again. The bootloader is unharmed.',
    ru: 'Загрузка прервалась. Проверьте кабель, закройте монитор порта и повторите. Загрузчик цел.',
  });
}

export function notKept(): UserError {
  return new UserError({
    en: 'The board did not keep what was written. Try another cable or USB port.',
    ru: 'Плата не сохранила записанное. Попробуйте другой кабель или порт USB.',
  });
}

/** A browser does not tell a busy port from a forbidden one. */
export const CANNOT_OPEN_IN_BROWSER = {
  en:
    'The port could not be opened. Check the cable, and close any serial monitor or other tab that uses it. ' +
    'On Linux, join the group that owns it: "sudo usermod -aG dialout $USER", and log in again.',
  ru:
    'Не удалось открыть порт. Проверьте кабель и закройте монитор порта или вкладку, которая его заняла. ' +
    'В Linux войдите в группу владельца порта: "sudo usermod -aG dialout $USER" — и заново войдите в систему.',
};

function english(bytes: number): string {
  return `${bytes.toLocaleString('en')} B`;
}

function russian(bytes: number): string {
  return `${bytes.toLocaleString('ru')} Б`;
}
