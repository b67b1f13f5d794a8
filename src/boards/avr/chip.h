/* The natives of chip.ts, for avr-gcc. */
#include <stdint.h>

#define NATIVE static inline __attribute__((always_inline))
#define REGISTER(address) (*(volatile uint8_t *)(address))

NATIVE uint8_t avr_read(uint16_t address) { return REGISTER(address); }
NATIVE void avr_write(uint16_t address, uint8_t value) { REGISTER(address) = value; }
NATIVE void avr_setBits(uint16_t address, uint8_t mask) { REGISTER(address) |= mask; }
NATIVE void avr_clearBits(uint16_t address, uint8_t mask) { REGISTER(address) &= ~mask; }
NATIVE void avr_disableInterrupts(void) { __asm__ volatile("cli" ::: "memory"); }
NATIVE void avr_enableInterrupts(void) { __asm__ volatile("sei" ::: "memory"); }
NATIVE void avr_sleep(void) { __asm__ volatile("sei\n\tsleep" ::: "memory"); }
NATIVE void avr_pause(uint8_t microseconds) {
  while (microseconds-- != 0) __builtin_avr_delay_cycles(13);
}

#undef NATIVE
#undef REGISTER
