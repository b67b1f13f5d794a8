// Uploads to a Blue Pill: with an ST-Link, or through a serial adapter and the bootloader in the chip's ROM.
import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { printable } from '../../runtime/errors.ts';
import { requiredTool, requireTools, tryTool } from '../toolchain.ts';
import { choosePort } from './ports.ts';
import { type Advice, explainFailure, portAdvice, type Upload, type Uploader } from './uploader.ts';

const ST_FLASH = requiredTool('st-flash', {
  apt: 'stlink-tools',
  dnf: 'stlink',
  pacman: 'stlink',
  brew: 'stlink',
  windows: 'download it from https://github.com/stlink-org/stlink/releases and add it to PATH',
});

const STM32FLASH = requiredTool('stm32flash', {
  apt: 'stm32flash',
  dnf: 'stm32flash',
  pacman: 'stm32flash',
  brew: 'stm32flash',
  windows: 'download it from https://sourceforge.net/projects/stm32flash/ and add it to PATH',
});

const FLASH_START = '0x08000000';
const SERIAL_BAUD = 115_200;

const ST_LINK_ADVICE: Advice = [
  [
    /access error|permission/i,
    "You have no permission to use the ST-Link. Install stlink's udev rules and plug it in again.",
  ],
  [/unable to claim|busy/i, 'The ST-Link is busy. Close the debugger or other program that is using it.'],
  [/couldn't find .*st-link/i, 'No ST-Link was found. Plug one in, or use a serial adapter with --port.'],
  [/connect to target|chip id/i, 'The ST-Link finds no board. Check the SWDIO, SWCLK, GND and 3.3 V wires.'],
];

function serialAdvice(port: string): Advice {
  return [
    ...portAdvice(port),
    // stm32flash keeps the system's reason to itself.
    [/failed to open port/i, `${printable(port)} is busy or is not a serial port. Close any program that has it open.`],
    [
      /failed to init device/i,
      `No board answered on ${printable(port)}. Set BOOT0 to 1, press reset, and check that the adapter's TX goes to PA10 and its RX to PA9.`,
    ],
  ];
}

export const uploadToStm32: Uploader = async ({ port, baud }) => {
  const isSerial = port !== undefined || baud !== undefined || (!ST_FLASH.isInstalled() && STM32FLASH.isInstalled());
  requireTools([isSerial ? STM32FLASH : ST_FLASH]);
  return isSerial ? overSerial(await choosePort(port), baud ?? SERIAL_BAUD) : overStLink;
};

const overStLink: Upload = async (path, show) => {
  show('Uploading with the ST-Link\n');
  const args = ['--reset', 'write', basename(path), FLASH_START];
  const result = await tryTool(ST_FLASH.name, args, { directory: dirname(path), onOutput: show });
  if (!result.succeeded) throw explainFailure(ST_FLASH.name, result, ST_LINK_ADVICE);
};

function overSerial(port: string, baud: number): Upload {
  return async (path, show) => {
    show(`Uploading to ${printable(port)} at ${baud} baud\n`);
    // Without a length it would erase the whole chip, saves included.
    const write = ['-w', basename(path), '-v', '-S', `${FLASH_START}:${statSync(path).size}`];
    const args = ['-b', String(baud), ...write, '-g', FLASH_START, port];
    const result = await tryTool(STM32FLASH.name, args, { directory: dirname(path), onOutput: show });
    if (!result.succeeded) throw explainFailure(STM32FLASH.name, result, serialAdvice(port));
    show('Set BOOT0 back to 0, so that the game also starts after a reset.\n');
  };
}
