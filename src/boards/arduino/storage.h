// Two banks of saves, in whichever of four kinds of storage the board's core offers.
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

#elif defined(ARDUINO_ARCH_RENESAS)
// EEPROM is flash, and each call that changes it rewrites a block of 1 KB. So each bank has a block of its own, and is
// gathered in RAM and stored in one call.
#include <EEPROM.h>

const bool STORAGE_IS_FLASH = true;
const uint16_t BLOCK_BYTES = 1024;
const uint8_t FIRST_BYTE_OF_A_BANK = 'o';
const uint8_t NO_BANK = 2;
static uint8_t banks[2][BANK_BYTES];
static uint8_t changedBank = NO_BANK;

// The first block is only read: version 1 kept both banks there.
static uint16_t blockOf(uint8_t bank) {
  return (bank + 1) * BLOCK_BYTES;
}

static void startStorage() {
  for (uint8_t bank = 0; bank < 2; bank++) {
    uint16_t start = EEPROM.read(blockOf(bank)) == FIRST_BYTE_OF_A_BANK ? blockOf(bank) : bank * BANK_BYTES;
    for (uint16_t offset = 0; offset < BANK_BYTES; offset++) banks[bank][offset] = EEPROM.read(start + offset);
  }
}

static uint8_t readStoredByte(uint16_t address) {
  return banks[address / BANK_BYTES][address % BANK_BYTES];
}

static void commitStorage() {
  if (changedBank != NO_BANK) EEPROM.put(blockOf(changedBank), banks[changedBank]);
  changedBank = NO_BANK;
}

static void writeStoredByte(uint16_t address, uint8_t value) {
  uint8_t bank = address / BANK_BYTES;
  if (bank != changedBank) commitStorage();
  changedBank = bank;
  banks[bank][address % BANK_BYTES] = value;
}

#elif defined(ARDUINO_ARCH_AVR)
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
