// The tick clock and the button debouncer of a board that uses no interrupts. It defines hardware_awaitTicks and
// hardware_buttons, so exactly one file includes it, and that file defines the three functions below.
#ifndef OLEDCADE_POLLING_H
#define OLEDCADE_POLLING_H

#include "game.h"

// A clock that wraps at 32 bits.
static uint32_t readMicroseconds(void);
// The raw contacts: up, down, left, right, A, B, pause and end from bit 0.
static uint8_t readContacts(void);
// Called in every turn of a waiting loop.
static void passTime(void);

#define BOUNCE_MICROSECONDS 5000
// A tick is a whole number of thirds of a microsecond, so 60 of them take exactly a second.
#define THIRDS_IN_A_TICK 50000ul
// 240 ticks, so the count fits a byte.
#define LONGEST_STALL_MICROSECONDS 4000000ul

static uint8_t heldButtons;
static uint8_t tappedButtons;
static uint32_t lastEdgeTime;
static uint32_t lastClockTime;
static uint32_t thirdsOwed;

static void startPolling(void) {
  lastClockTime = readMicroseconds();
  lastEdgeTime = lastClockTime - BOUNCE_MICROSECONDS;
}

// An edge counts at once, and the contacts are then ignored while they may bounce. Returns false while it ignores one.
static bool pollButtons(void) {
  uint8_t contacts = readContacts();
  if (contacts == heldButtons) return true;
  uint32_t now = readMicroseconds();
  if (now - lastEdgeTime < BOUNCE_MICROSECONDS) return false;
  tappedButtons |= contacts & ~heldButtons;
  heldButtons = contacts;
  lastEdgeTime = now;
  return true;
}

uint8_t hardware_buttons(void) {
  // A second edge is either a bounce or a real change. Waiting for the answer takes 5 ms at most.
  while (!pollButtons()) passTime();
  uint8_t buttons = heldButtons | tappedButtons;
  tappedButtons = 0;
  return buttons;
}

uint8_t hardware_awaitTicks(void) {
  for (;;) {
    uint32_t elapsed = readMicroseconds() - lastClockTime;
    lastClockTime += elapsed;
    if (elapsed > LONGEST_STALL_MICROSECONDS) elapsed = LONGEST_STALL_MICROSECONDS;
    thirdsOwed += elapsed * 3;
    if (thirdsOwed >= THIRDS_IN_A_TICK) break;
    pollButtons();
    passTime();
  }
  uint8_t due = 0;
  for (; thirdsOwed >= THIRDS_IN_A_TICK; thirdsOwed -= THIRDS_IN_A_TICK) due++;
  return due;
}

#endif
