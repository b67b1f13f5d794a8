#pragma once
#include <assert.h>
#include <string.h>

#include "Arduino.h"

#if defined(ARDUINO_ARCH_MBED) || defined(ARDUINO_ARCH_SAM) || defined(ARDUINO_ARCH_SAMD)
#error "This core has no EEPROM library."
#endif

// What outlasts the power.
extern uint8_t lastingBytes[1024];

#if defined(ARDUINO_ARCH_AVR) || defined(ARDUINO_ARCH_RENESAS)
static struct {
  uint8_t read(int address) { return lastingBytes[address]; }
  void write(int address, uint8_t value) { lastingBytes[address] = value; }
} EEPROM;
#else
static struct {
  uint8_t copy[sizeof lastingBytes];
  int size;

  void begin(int bytes) { memcpy(copy, lastingBytes, size = bytes); }
  uint8_t read(int address) { return assert(address < size), copy[address]; }
  void write(int address, uint8_t value) { assert(address < size), copy[address] = value; }
  void commit() { memcpy(lastingBytes, copy, size); }
} EEPROM;
#endif
