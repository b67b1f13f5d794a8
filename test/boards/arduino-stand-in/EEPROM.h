#pragma once
#include <string.h>

#include "Arduino.h"
#include "host.h"

#if defined(ARDUINO_ARCH_MBED) || defined(ARDUINO_ARCH_SAM) || defined(ARDUINO_ARCH_SAMD)
#error "This core has no EEPROM library."
#endif

#if defined(ARDUINO_ARCH_AVR)
static struct {
  uint8_t read(int address) { return host.load(address); }
  void write(int address, uint8_t value) { host.store(address, value); }
} EEPROM;

#elif defined(ARDUINO_ARCH_RENESAS)
// It is flash. Each call that changes a byte programs the whole block again, and erases it first unless that byte was blank.
static struct EEPROMClass {
  static const int BLOCK_BYTES = 1024;

  uint8_t read(int address) { return host.load(address); }
  void write(int address, uint8_t value) { put(address, value); }

  template <typename Value> void put(int address, const Value &value) {
    const uint8_t *bytes = (const uint8_t *)&value;
    int start = address / BLOCK_BYTES * BLOCK_BYTES;
    if (address + sizeof value > (size_t)start + BLOCK_BYTES) return host.fault("a put across blocks is not modelled");
    uint8_t block[BLOCK_BYTES];
    for (int index = 0; index < BLOCK_BYTES; index++) block[index] = host.load(start + index);
    bool isChanged = false, needsErase = false;
    for (size_t index = 0; index < sizeof value; index++) {
      uint8_t &cell = block[address - start + index];
      if (cell == bytes[index]) continue;
      isChanged = true;
      needsErase |= cell != 0xff;
      cell = bytes[index];
    }
    if (needsErase) host.erase(start, BLOCK_BYTES);
    for (int index = 0; isChanged && index < BLOCK_BYTES; index++) host.store(start + index, block[index]);
  }
} EEPROM;

#else
// It is a copy in RAM of a sector of flash.
static struct {
  uint8_t copy[4096];
  int size;

  void begin(int bytes) {
    for (size = 0; size < bytes; size++) copy[size] = host.load(size);
  }
  uint8_t &at(int address) {
    if (address >= size) host.fault("EEPROM is used beyond the size that began it");
    return copy[address];
  }
  uint8_t read(int address) { return at(address); }
  void write(int address, uint8_t value) { at(address) = value; }
  void commit() {
    host.erase(0, sizeof copy);
    for (int address = 0; address < size; address++) host.store(address, copy[address]);
  }
} EEPROM;
#endif
