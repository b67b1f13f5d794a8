/* The Arduino Uno and Nano (ATmega328P at 16 MHz) under an oledcade game: pins, I2C, a clock and the EEPROM. */
#define F_CPU 16000000UL

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <util/delay.h>
#include <util/twi.h>

#include "game.h"

/* Called with interrupts off. None can come between these two instructions, so none is slept through. */
static inline __attribute__((always_inline)) void sleep_until_interrupt(void) {
  sei();
  sleep_cpu();
}

/* ---- Buttons: to ground on D2 to D7, D8 and D10 ---- */

#define BUTTONS_ON_D 0xFC
#define BUTTON_PAUSE _BV(PB0)
#define BUTTON_END _BV(PB2)

/* Buttons that the timer has seen down since the last tick. */
static volatile uint8_t glimpsed;
/* Quarters of a tick until the last change of the contacts has stopped bouncing. Two take 4 to 8 ms. */
#define QUARTERS_TO_SETTLE 2
static volatile uint8_t settling;
static uint8_t contacts;
static uint8_t down_last_tick;
static uint8_t down_lately;

static inline __attribute__((always_inline)) uint8_t read_buttons(void) {
  uint8_t down = (uint8_t)~PIND >> 2;
  if (!(PINB & BUTTON_PAUSE)) down |= 0x40;
  if (!(PINB & BUTTON_END)) down |= 0x80;
  return down;
}

/* Ticks are further apart than a contact bounces, so reading once a tick debounces and adds no delay. A glimpse between
 * ticks counts as a tap, unless the button was down on one of the last two ticks: then it is the bounce of a release. */
uint8_t hardware_buttons(void) {
  if (read_buttons() != contacts) {
    /* Late ticks follow each other at once, so there a second change waits to show whether it is a bounce. */
    cli();
    while (settling != 0) {
      sleep_until_interrupt();
      cli();
    }
    sei();
    uint8_t settled = read_buttons();
    if (settled != contacts) settling = QUARTERS_TO_SETTLE;
    contacts = settled;
  }
  cli();
  uint8_t down = contacts | (glimpsed & ~down_lately);
  glimpsed = 0;
  sei();
  down_lately = down | down_last_tick;
  down_last_tick = down;
  return down;
}

/* ---- The clock: Timer 2 interrupts four times a tick ---- */

/* A tick is 260 5/12 counts of 64 us: four quarters of 65, and one count more on 107 ticks in 256. */
#define QUARTER_COUNTS 65
#define EXTRA_COUNT_RATE 107

static volatile uint8_t ticks_due;

ISR(TIMER2_COMPA_vect) {
  static uint8_t quarter;
  static uint8_t fraction;
  uint8_t unsettled = settling;
  if (unsettled != 0) settling = --unsettled;
  if (unsettled == 0) glimpsed |= read_buttons();
  OCR2A += QUARTER_COUNTS;
  if (++quarter & 3) return;
  fraction += EXTRA_COUNT_RATE;
  if (fraction < EXTRA_COUNT_RATE) OCR2A++;
  uint8_t due = ticks_due + 1;
  if (due != 0) ticks_due = due;
}

uint8_t hardware_awaitTicks(void) {
  for (;;) {
    cli();
    uint8_t due = ticks_due;
    ticks_due = 0;
    if (due != 0) {
      sei();
      return due;
    }
    sleep_until_interrupt();
  }
}

/* ---- The buzzer on D9, the LED on D13, and marks ---- */

#define BUZZER _BV(PB1)
#define LED _BV(PB5)
/* Timer 1 counts at 2 MHz and toggles the pin twice a period. Below 16 Hz the count would not fit. */
#define TOGGLE_HERTZ 1000000UL
#define LOWEST_HERTZ 16

void hardware_tone(uint16_t hertz) {
  TCCR1B = 0;
  TCCR1A = 0;
  if (hertz < LOWEST_HERTZ) return;
  OCR1A = (uint16_t)(TOGGLE_HERTZ / hertz) - 1;
  TCNT1 = 0;
  TCCR1A = _BV(COM1A0);
  TCCR1B = _BV(WGM12) | _BV(CS11);
}

void hardware_led(bool isOn) {
  if (isOn) PORTB |= LED;
  else PORTB &= ~LED;
}

void hardware_mark(uint8_t event) { GPIOR0 = event; }

/* ---- I2C on A4 and A5. Each call waits for the step before it, starts its own and returns. ---- */

#define SDA _BV(PC4)
#define SCL _BV(PC5)
#define I2C_HERTZ 400000UL
#define GO (_BV(TWINT) | _BV(TWEN))
/* About a millisecond. A byte takes 23 us. */
#define POLLS_BEFORE_TIME_OUT 2000
/* No status has its low bits set. */
#define FAILED 1

/* The status that the step on the wire should end with, or FAILED. A spare register is quicker to reach than RAM. */
#define expected GPIOR1
#define bytes_to_read GPIOR2

/* Waits for the step on the wire, and returns whether the transfer is still well. */
static inline __attribute__((always_inline)) bool await_step_inline(void) {
  uint8_t status = expected;
  if (status == FAILED) return false;
  uint16_t polls = POLLS_BEFORE_TIME_OUT;
  while (!(TWCR & _BV(TWINT)) && --polls != 0) {}
  /* A step that never ended has the status TW_NO_INFO. */
  if (TWSR == status) return true;
  expected = FAILED;
  return false;
}

static __attribute__((noinline)) bool await_step(void) { return await_step_inline(); }

static __attribute__((noinline)) void send(uint8_t value, uint8_t status) {
  if (!await_step_inline()) return;
  TWDR = value;
  TWCR = GO;
  expected = status;
}

static __attribute__((noinline)) void receive_next(void) {
  if (bytes_to_read == 0) return;
  bool is_last = --bytes_to_read == 0;
  TWCR = is_last ? GO : GO | _BV(TWEA);
  expected = is_last ? TW_MR_DATA_NACK : TW_MR_DATA_ACK;
}

static __attribute__((noinline)) void pulse_low(uint8_t line) {
  PORTC = (SDA | SCL) & ~line;
  DDRC = line;
  _delay_us(5);
  DDRC = 0;
  PORTC = SDA | SCL;
  _delay_us(5);
}

/* Clocks a device out of the byte it believes it is sending. SDA's pulse is then a START and a STOP. */
static void free_bus(void) {
  TWCR = 0;
  for (uint8_t pulses = 9; pulses != 0 && !(PINC & SDA); pulses--) pulse_low(SCL);
  pulse_low(SDA);
}

void hardware_i2cBegin(uint8_t address) {
  /* If the last STOP never ends, the START times out. */
  for (uint8_t polls = 255; (TWCR & _BV(TWSTO)) && polls != 0; polls--) {}
  TWCR = GO | _BV(TWSTA);
  expected = TW_START;
  send(address << 1 | TW_WRITE, TW_MT_SLA_ACK);
}

void hardware_i2cWrite(uint8_t value) { send(value, TW_MT_DATA_ACK); }

void hardware_i2cRequest(uint8_t address, uint8_t count) {
  bytes_to_read = count;
  address = address << 1 | TW_READ;
  if (!await_step()) return;
  TWCR = GO | _BV(TWSTA);
  expected = TW_REP_START;
  send(address, TW_MR_SLA_ACK);
  if (await_step()) receive_next();
}

uint8_t hardware_i2cRead(void) {
  if (!await_step()) return 0;
  uint8_t value = TWDR;
  receive_next();
  return value;
}

bool hardware_i2cEnd(void) {
  if (!await_step()) {
    free_bus();
    return false;
  }
  TWCR = GO | _BV(TWSTO);
  return true;
}

/* ---- Storage: the two halves of the EEPROM ---- */

bool hardware_storageReady(void) { return !(EECR & _BV(EEPE)); }

bool hardware_storageIsFlash(void) { return false; }

void hardware_storageErase(uint8_t bank) { (void)bank; }

/* Leaves the byte's address in EEAR. A write under way ends by itself within 3.4 ms. */
uint8_t hardware_storageRead(uint8_t bank, uint16_t offset) {
  while (EECR & _BV(EEPE)) {}
  EEARH = (uint8_t)(offset >> 8) + (uint8_t)(bank << 1);
  EEARL = offset;
  EECR = _BV(EERE);
  return EEDR;
}

void hardware_storageWrite(uint8_t bank, uint16_t offset, uint8_t value) {
  hardware_storageRead(bank, offset);
  EEDR = value;
  /* The second bit must follow the first within four cycles. */
  cli();
  EECR |= _BV(EEMPE);
  EECR |= _BV(EEPE);
  sei();
}

__attribute__((OS_main)) int main(void) {
  PORTD = BUTTONS_ON_D;
  PORTB = BUTTON_PAUSE | BUTTON_END;
  DDRB = BUZZER | LED;
  PORTC = SDA | SCL;
  TWBR = (F_CPU / I2C_HERTZ - 16) / 2;
  /* Some bootloaders leave the UART on. */
  UCSR0B = 0;

  OCR2A = QUARTER_COUNTS;
  TCCR2B = _BV(CS22) | _BV(CS21) | _BV(CS20);
  TIMSK2 = _BV(OCIE2A);
  SMCR = _BV(SE);
  sei();

  boot();
  for (;;) step();
}
