// The registers that an ATmega328P and an ATmega32U4 share, by the datasheets' names. A bit is given as its mask.

export const PINB = 0x23;
export const DDRB = 0x24;
export const PORTB = 0x25;
export const PINC = 0x26;
export const DDRC = 0x27;
export const PORTC = 0x28;
export const PIND = 0x29;
export const DDRD = 0x2a;
export const PORTD = 0x2b;
/** How far a port's other registers are from its PIN. */
export const TO_DDR = 1;
export const TO_PORT = 2;

export const GPIOR0 = 0x3e;
export const GPIOR1 = 0x4a;
export const GPIOR2 = 0x4b;

export const EECR = 0x3f;
export const EERE = 0x01;
export const EEPE = 0x02;
export const EEMPE = 0x04;
export const EEDR = 0x40;
export const EEARL = 0x41;
export const EEARH = 0x42;

export const SPCR = 0x4c;
export const SPR0 = 0x01;
export const MSTR = 0x10;
export const SPE = 0x40;
export const SPSR = 0x4d;
export const SPI2X = 0x01;
export const SPIF = 0x80;
export const SPDR = 0x4e;

export const SMCR = 0x53;
export const SE = 0x01;
