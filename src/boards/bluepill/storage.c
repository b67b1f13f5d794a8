// The two banks of saves are pages at the end of the first 64 KB. Flash is locked again after every operation.
#include "bluepill.h"

#define FIRST_BANK 0x0800f000u
// A C8T6 has pages of 1 KB and an RCT6 of 2 KB. This far apart, the banks share a page on neither.
#define BANK_SPACING 2048u
#define FLASH_TIMEOUT_MICROSECONDS 100000

static uint32_t addressOf(uint8_t bank, uint16_t offset) {
  return FIRST_BANK + bank * BANK_SPACING + offset;
}

static void beginOperation(uint32_t operation) {
  if (FLASH_CR & FLASH_CR_LOCK) {
    FLASH_KEYR = FLASH_KEY1;
    FLASH_KEYR = FLASH_KEY2;
  }
  FLASH_CR = operation;
}

// An error needs no handling: it leaves a bank whose checksum is wrong, and the other bank stays current.
static void finishOperation(void) {
  // This read also gives BSY the cycle that it needs to rise.
  uint32_t start = SYST_CVR;
  while ((FLASH_SR & FLASH_SR_BSY) && cyclesSince(start) < FLASH_TIMEOUT_MICROSECONDS * cyclesPerMicrosecond) {}
  FLASH_SR = FLASH_SR_EOP | FLASH_SR_PGERR | FLASH_SR_WRPRTERR;
  FLASH_CR = FLASH_CR_LOCK;
}

uint8_t hardware_storageRead(uint8_t bank, uint16_t offset) {
  return *(const volatile uint8_t *)addressOf(bank, offset);
}

bool hardware_storageReady(void) {
  return true;
}

bool hardware_storageIsFlash(void) {
  return true;
}

void hardware_storageErase(uint8_t bank) {
  beginOperation(FLASH_CR_PER);
  FLASH_AR = addressOf(bank, 0);
  FLASH_CR = FLASH_CR_PER | FLASH_CR_STRT;
  finishOperation();
}

void hardware_storageWrite(uint8_t bank, uint16_t offset, uint8_t value) {
  static uint8_t lowByte;
  if (offset % 2 == 0) {
    lowByte = value;
    return;
  }
  beginOperation(FLASH_CR_PG);
  *(volatile uint16_t *)addressOf(bank, offset - 1) = value << 8 | lowByte;
  finishOperation();
}
