// Which commands each display controller knows, and how many argument bytes follow them.
export type PanelChip = 'ssd1306' | 'ssd1309' | 'sh1106';

type Commands = readonly (readonly [first: number, last: number, argumentCount: number])[];

const SHARED: Commands = [
  [0x00, 0x1f, 0], // column, low and high nibble
  [0x40, 0x7f, 0], // start line
  [0x81, 0x81, 1], // contrast
  [0xa0, 0xa1, 0], // segment remap
  [0xa4, 0xa7, 0], // all on, inverse
  [0xa8, 0xa8, 1], // multiplex ratio
  [0xae, 0xb7, 0], // off, on, page
  [0xc0, 0xcf, 0], // scan direction
  [0xd3, 0xd3, 1], // display offset
  [0xd5, 0xd5, 1], // clock
  [0xd9, 0xdb, 1], // precharge, COM pins, VCOMH
  [0xe3, 0xe3, 0], // no operation
];

const SOLOMON: Commands = [
  ...SHARED,
  [0x20, 0x20, 1], // addressing mode
  [0x21, 0x22, 2], // window
  [0x2e, 0x2f, 0], // scroll off, on
  [0xa3, 0xa3, 2], // scroll area
];

const COMMANDS: Readonly<Record<PanelChip, Commands>> = {
  ssd1306: [
    ...SOLOMON,
    [0x26, 0x27, 6], // horizontal scroll
    [0x29, 0x2a, 5], // diagonal scroll
    [0x8d, 0x8d, 1], // charge pump
  ],
  // It has no charge pump. Its commands that set up scrolling are left out.
  ssd1309: [
    ...SOLOMON,
    [0xfd, 0xfd, 1], // command lock
  ],
  sh1106: [
    ...SHARED,
    [0x30, 0x33, 0], // pump voltage
    [0xad, 0xad, 1], // converter
  ],
};

/** Undefined for a command that the chip does not know. */
export function argumentCount(chip: PanelChip, command: number): number | undefined {
  return COMMANDS[chip].find(([first, last]) => command >= first && command <= last)?.[2];
}
