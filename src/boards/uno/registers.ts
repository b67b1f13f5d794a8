// The ATmega328P's own registers and their bits, by the datasheet's names. A bit is given as its mask.

export const TCCR1A = 0x80;
export const TIMSK1 = 0x6f;

export const TIMSK2 = 0x70;
export const OCIE2A = 0x02;
export const TCCR2B = 0xb1;
export const CS20 = 0x01;
export const CS21 = 0x02;
export const CS22 = 0x04;
export const OCR2A = 0xb3;

export const TWBR = 0xb8;
export const TWSR = 0xb9;
export const TWDR = 0xbb;
export const TWCR = 0xbc;
export const TWIE = 0x01;
export const TWEN = 0x04;
export const TWSTO = 0x10;
export const TWSTA = 0x20;
export const TWEA = 0x40;
export const TWINT = 0x80;

export const UCSR0B = 0xc1;
