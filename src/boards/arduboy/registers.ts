// The ATmega32U4's own registers, by the datasheet's names. A bit is given as its mask.

export const PINE = 0x2c;
export const PORTE = 0x2e;
export const PINF = 0x2f;
export const PORTF = 0x31;

export const TCCR0A = 0x44;
export const TCCR0B = 0x45;
export const CS00 = 0x01;
export const CS02 = 0x04;
export const OCR0A = 0x47;
export const TIMSK0 = 0x6e;
export const TCCR3A = 0x90;

export const ACSR = 0x50;
export const ACD = 0x80;
export const PRR0 = 0x64;
export const PRADC = 0x01;
export const PRTIM1 = 0x08;
export const PRTWI = 0x80;
export const PRR1 = 0x65;
export const PRUSART1 = 0x01;
export const PRTIM4 = 0x10;
export const PRUSB = 0x80;

export const WDTCSR = 0x60;
export const WDE = 0x08;
export const WDCE = 0x10;

export const PLLCSR = 0x49;
export const UHWCON = 0xd7;
export const USBCON = 0xd8;
export const FRZCLK = 0x20;
export const UDCON = 0xe0;
export const DETACH = 0x01;
export const UDINT = 0xe1;
export const UDIEN = 0xe2;
