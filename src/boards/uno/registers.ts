// The ATmega328P's registers and their bits, by the datasheet's names. A bit is given as its mask.

export const PINB = 0x23;
export const DDRB = 0x24;
export const PORTB = 0x25;
export const PINC = 0x26;
export const DDRC = 0x27;
export const PORTC = 0x28;
export const PIND = 0x29;
export const PORTD = 0x2b;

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

export const SMCR = 0x53;
export const SE = 0x01;

export const TCCR1A = 0x80;
export const COM1A0 = 0x40;
export const TCCR1B = 0x81;
export const CS11 = 0x02;
export const WGM12 = 0x08;
export const TCNT1L = 0x84;
export const TCNT1H = 0x85;
export const OCR1AL = 0x88;
export const OCR1AH = 0x89;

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
export const TWEN = 0x04;
export const TWSTO = 0x10;
export const TWSTA = 0x20;
export const TWEA = 0x40;
export const TWINT = 0x80;

export const UCSR0B = 0xc1;
