// The chips that the back end builds for. They have one core, and differ in RAM and in their interrupts.

export interface Chip {
  /** As avr-gcc's `-mmcu` and avrdude know it. */
  readonly name: string;
  readonly ramStart: number;
  readonly ramBytes: number;
  /** The datasheet's names, in order. A procedure exported as `TIMER2_COMPA_vect` handles `TIMER2_COMPA`. */
  readonly vectors: readonly string[];
}

export const ATMEGA328P: Chip = {
  name: 'atmega328p',
  ramStart: 0x100,
  ramBytes: 2048,
  vectors: `RESET INT0 INT1 PCINT0 PCINT1 PCINT2 WDT TIMER2_COMPA TIMER2_COMPB TIMER2_OVF TIMER1_CAPT TIMER1_COMPA
    TIMER1_COMPB TIMER1_OVF TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART_RX USART_UDRE USART_TX ADC EE_READY
    ANALOG_COMP TWI SPM_READY`.split(/\s+/),
};

export const ATMEGA32U4: Chip = {
  name: 'atmega32u4',
  ramStart: 0x100,
  ramBytes: 2560,
  vectors: `RESET INT0 INT1 INT2 INT3 - - INT6 - PCINT0 USB_GEN USB_COM WDT - - - TIMER1_CAPT TIMER1_COMPA TIMER1_COMPB
    TIMER1_COMPC TIMER1_OVF TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART1_RX USART1_UDRE USART1_TX ANALOG_COMP ADC
    EE_READY TIMER3_CAPT TIMER3_COMPA TIMER3_COMPB TIMER3_COMPC TIMER3_OVF TWI SPM_READY TIMER4_COMPA TIMER4_COMPB
    TIMER4_COMPD TIMER4_OVF TIMER4_FPF`.split(/\s+/),
};

export const VECTOR_SUFFIX = '_vect';

/** `in` and `out` number the data addresses from here. `sbi` and its kin reach the first 32. */
export const IO_START = 0x20;
export const IO_END = 0x60;
export const BIT_IO_END = 0x40;
export const SPL = 0x5d;
export const SPH = 0x5e;
export const SREG = 0x5f;
