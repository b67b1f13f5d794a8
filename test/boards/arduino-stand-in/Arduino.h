// The headers in this folder stand in for the Arduino cores', with only what the sketch uses. Each core's macro selects
// the names that it has and lacks.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define LOW 0
#define HIGH 1
#define OUTPUT 1
#define INPUT_PULLUP 2

#ifdef ARDUINO_ARCH_MBED
#define PIN_WIRE_SDA 6u
#define PIN_WIRE_SCL 7u
#elif defined(ARDUINO_ARCH_RP2040)
static const uint8_t SDA = 4, SCL = 5;
#elif defined(ARDUINO_AVR_LEONARDO)
static const uint8_t SDA = 2, SCL = 3, A0 = 18, A1 = 19;
#else
static const uint8_t SDA = 21, SCL = 22;
#endif

#ifndef ARDUINO_ARCH_ESP32
#define LED_BUILTIN 25
#endif

void pinMode(uint8_t pin, int mode);
void digitalWrite(uint8_t pin, int level);
int digitalRead(uint8_t pin);
unsigned long micros();
void delayMicroseconds(unsigned microseconds);
void yield();

#ifndef ARDUINO_ARCH_SAM
inline void tone(uint8_t, unsigned) {}
inline void noTone(uint8_t) {}
#endif
