// Buttons, time, the buzzer and the LED. The sketch names the pins before it includes this file.
#pragma once
#include <Arduino.h>
#ifdef ARDUINO_ARCH_MBED
#include "drivers/Ticker.h"
#endif

#include "game.h"
#include "polling.h"

// The Mbed cores have no SDA and SCL of their own.
#ifdef ARDUINO_ARCH_MBED
const uint8_t I2C_DATA_PIN = PIN_WIRE_SDA;
const uint8_t I2C_CLOCK_PIN = PIN_WIRE_SCL;
#else
const uint8_t I2C_DATA_PIN = SDA;
const uint8_t I2C_CLOCK_PIN = SCL;
#endif

// Where a button or the buzzer goes when its pin is taken.
#if defined(ARDUINO_ARCH_ESP32) && defined(CONFIG_IDF_TARGET_ESP32)
// Its A0 often has no pull-up.
const uint8_t FIRST_SPARE_PIN = 21, SPARE_PINS = 3;
#elif defined(ARDUINO_ARCH_ESP32) || defined(ARDUINO_ARCH_ESP8266)
const uint8_t FIRST_SPARE_PIN = 0, SPARE_PINS = 0;
#else
const uint8_t FIRST_SPARE_PIN = A0, SPARE_PINS = 4;
#endif

const bool HAS_LED = LED_PIN != NO_PIN && LED_PIN != I2C_DATA_PIN && LED_PIN != I2C_CLOCK_PIN;

static uint8_t buttonPins[sizeof BUTTON_PINS];
static uint8_t buzzerPin;

// The LED counts too: it pulls its pin low, so a button there would read as held.
static bool isBoardsOwn(uint8_t pin) {
  return pin == I2C_DATA_PIN || pin == I2C_CLOCK_PIN || pin == LED_PIN;
}

static bool isFree(uint8_t pin) {
  for (uint8_t buttonPin : BUTTON_PINS) {
    if (pin == buttonPin) return false;
  }
  return pin != BUZZER_PIN && !isBoardsOwn(pin);
}

static uint8_t pinOrSpare(uint8_t pin, uint8_t &nextSpare) {
  if (pin == NO_PIN || !isBoardsOwn(pin)) return pin;
  while (nextSpare != FIRST_SPARE_PIN + SPARE_PINS) {
    uint8_t spare = nextSpare++;
    if (isFree(spare)) return spare;
  }
  return NO_PIN;
}

static void startPins() {
  uint8_t nextSpare = FIRST_SPARE_PIN;
  for (uint8_t button = 0; button < sizeof BUTTON_PINS; button++) {
    buttonPins[button] = pinOrSpare(BUTTON_PINS[button], nextSpare);
    if (buttonPins[button] != NO_PIN) pinMode(buttonPins[button], INPUT_PULLUP);
  }
  buzzerPin = pinOrSpare(BUZZER_PIN, nextSpare);
  if (buzzerPin != NO_PIN) pinMode(buzzerPin, OUTPUT);
  if (HAS_LED) pinMode(LED_PIN, OUTPUT);
}

static uint32_t readMicroseconds() {
  return micros();
}

static uint8_t readContacts() {
  uint8_t contacts = 0;
  for (uint8_t pin : buttonPins) {
    contacts >>= 1;
    if (pin != NO_PIN && digitalRead(pin) == LOW) contacts |= 0x80;
  }
  return contacts;
}

// Cores with a watchdog or with USB do their own work here.
static void passTime() {
  yield();
}

#if defined(ARDUINO_ARCH_MBED)
// This core's tone() leaks memory with every note, and in the end the board freezes.
static mbed::Ticker buzzerTicker;

static void flipBuzzer() {
  static bool isHigh;
  isHigh = !isHigh;
  digitalWrite(buzzerPin, isHigh ? HIGH : LOW);
}

void hardware_tone(uint16_t hertz) {
  if (buzzerPin == NO_PIN) return;
  buzzerTicker.detach();
  if (hertz == 0) digitalWrite(buzzerPin, LOW);
  else buzzerTicker.attach(flipBuzzer, std::chrono::microseconds(500000 / hertz));
}
#elif defined(ARDUINO_ARCH_SAM)
// The Due's core has no tone().
void hardware_tone(uint16_t) {}
#else
void hardware_tone(uint16_t hertz) {
  // The first test lets the compiler leave tone() out.
  if (BUZZER_PIN == NO_PIN || buzzerPin == NO_PIN) return;
  if (hertz == 0) noTone(buzzerPin);
  else tone(buzzerPin, hertz);
}
#endif

void hardware_led(bool isOn) {
  if (HAS_LED) digitalWrite(LED_PIN, isOn ? HIGH : LOW);
}

// A build for an emulator names a register that the emulator watches.
void hardware_mark(uint8_t event) {
#ifdef MARK_REGISTER
  MARK_REGISTER = event;
#else
  (void)event;
#endif
}
