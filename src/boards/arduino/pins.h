// Buttons, time, the buzzer and the LED. The sketch names the pins before it includes this file.
#include <Arduino.h>

#include "game.h"
#include "polling.h"

static void startPins() {
  for (uint8_t pin : BUTTON_PINS) {
    if (pin != NO_PIN) pinMode(pin, INPUT_PULLUP);
  }
  if (LED_PIN != NO_PIN) pinMode(LED_PIN, OUTPUT);
}

static uint32_t readMicroseconds() {
  return micros();
}

static uint8_t readContacts() {
  uint8_t contacts = 0;
  for (uint8_t pin : BUTTON_PINS) {
    contacts >>= 1;
    if (pin != NO_PIN && digitalRead(pin) == LOW) contacts |= 0x80;
  }
  return contacts;
}

// Cores with a watchdog or with USB do their own work here.
static void passTime() {
  yield();
}

void hardware_tone(uint16_t hertz) {
#ifdef ARDUINO_ARCH_SAM
  // The Due's core has no tone().
  (void)hertz;
#else
  if (BUZZER_PIN == NO_PIN) return;
  if (hertz == 0) noTone(BUZZER_PIN);
  else tone(BUZZER_PIN, hertz);
#endif
}

void hardware_led(bool isOn) {
  if (LED_PIN != NO_PIN) digitalWrite(LED_PIN, isOn ? HIGH : LOW);
}

// A build for an emulator names a register that the emulator watches.
void hardware_mark(uint8_t event) {
#ifdef MARK_REGISTER
  MARK_REGISTER = event;
#else
  (void)event;
#endif
}
