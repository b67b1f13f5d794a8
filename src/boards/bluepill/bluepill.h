// What the Blue Pill's source files share.
#ifndef OLEDCADE_BLUEPILL_H
#define OLEDCADE_BLUEPILL_H

#include "game.h"
#include "stm32f103.h"

// The core's clock: 72 MHz with a crystal, 64 without.
extern uint32_t cyclesPerMicrosecond;

void startClock(void);
void startI2c(void);
// Lets a long transfer notice a short tap.
void watchButtons(void);

// `start` is a reading of SYST_CVR, which counts down and wraps after 233 ms.
static inline uint32_t cyclesSince(uint32_t start) {
  return (start - SYST_CVR) & SYST_MAXIMUM;
}

static inline void writePin(uint32_t port, unsigned pin, bool isHigh) {
  GPIO_BSRR(port) = 1u << (isHigh ? pin : pin + 16);
}

// The level comes first, so an output never glitches. For a pulled input it chooses up or down.
static inline void configurePin(uint32_t port, unsigned pin, uint32_t mode, bool isHigh) {
  unsigned shift = pin % 8 * 4;
  writePin(port, pin, isHigh);
  GPIO_CR(port, pin) = (GPIO_CR(port, pin) & ~(0xfu << shift)) | mode << shift;
}

#endif
