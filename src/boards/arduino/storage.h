// Two banks of saves, in whichever of three kinds of storage the board's core offers.
#include "game.h"

const uint16_t BANK_BYTES = 512;

#if defined(ARDUINO_ARCH_ESP32) || defined(ARDUINO_ARCH_ESP8266) || \
    (defined(ARDUINO_ARCH_RP2040) && !defined(ARDUINO_ARCH_MBED))
// EEPROM is a copy in RAM, and a commit rewrites a sector of flash. Calling it flash keeps that stall out of play.
#include <EEPROM.h>

const bool STORAGE_IS_FLASH = true;
static bool isStorageChanged;

static void startStorage() {
  EEPROM.begin(2 * BANK_BYTES);
}

static uint8_t readStoredByte(uint16_t address) {
  return EEPROM.read(address);
}

static void writeStoredByte(uint16_t address, uint8_t value) {
  EEPROM.write(address, value);
  isStorageChanged = true;
}

static void commitStorage() {
  if (isStorageChanged) EEPROM.commit();
  isStorageChanged = false;
}

#elif defined(ARDUINO_ARCH_AVR) || defined(ARDUINO_ARCH_RENESAS)
// EEPROM that is written a byte at a time.
#include <EEPROM.h>

const bool STORAGE_IS_FLASH = false;

static void startStorage() {}

static uint8_t readStoredByte(uint16_t address) {
  return EEPROM.read(address);
}

static void writeStoredByte(uint16_t address, uint8_t value) {
  EEPROM.write(address, value);
}

static void commitStorage() {}

#else
// The core has no EEPROM library, or too small an EEPROM, so scores last until the next reset.
const bool STORAGE_IS_FLASH = false;
static uint8_t storedBytes[2 * BANK_BYTES];

static void startStorage() {}

static uint8_t readStoredByte(uint16_t address) {
  return storedBytes[address];
}

static void writeStoredByte(uint16_t address, uint8_t value) {
  storedBytes[address] = value;
}

static void commitStorage() {}
#endif

uint8_t hardware_storageRead(uint8_t bank, uint16_t offset) {
  return readStoredByte(bank * BANK_BYTES + offset);
}

// It is asked once a frame, and a byte's write is over well within that.
bool hardware_storageReady() {
  return true;
}

bool hardware_storageIsFlash() {
  return STORAGE_IS_FLASH;
}

void hardware_storageErase(uint8_t bank) {
  for (uint16_t offset = 0; STORAGE_IS_FLASH && offset < BANK_BYTES; offset++) hardware_storageWrite(bank, offset, 0xff);
}

void hardware_storageWrite(uint8_t bank, uint16_t offset, uint8_t value) {
  writeStoredByte(bank * BANK_BYTES + offset, value);
}
