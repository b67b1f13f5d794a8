// The headers in this folder stand in for the Arduino cores', with only what the sketch uses. Each core's macro selects
// the names that it has and lacks, and the VARIANT macros give a board's pins.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define LOW 0
#define HIGH 1
#define OUTPUT 1
#define INPUT_PULLUP 2

#ifdef ARDUINO_ARCH_MBED
#define PIN_WIRE_SDA VARIANT_SDA
#define PIN_WIRE_SCL VARIANT_SCL
#else
static const uint8_t SDA = VARIANT_SDA, SCL = VARIANT_SCL;
#endif

static const uint8_t A0 = VARIANT_A0;

#ifdef VARIANT_LED
#define LED_BUILTIN VARIANT_LED
#endif

void pinMode(uint8_t pin, int mode);
void digitalWrite(uint8_t pin, int level);
int digitalRead(uint8_t pin);
unsigned long micros();
void delayMicroseconds(unsigned microseconds);
void yield();

#ifndef ARDUINO_ARCH_SAM
void tone(uint8_t pin, unsigned hertz);
void noTone(uint8_t pin);
#endif
