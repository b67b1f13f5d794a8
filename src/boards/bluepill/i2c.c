// A bit-banged I2C master, because the chip's own cannot use PB5. Every wait is counted from the edge before it, so
// slow code or a slow rise only ever lengthens a phase.
#include "bluepill.h"

#define SDA_PIN 5
#define SCL_PIN 6

// Fast mode wants SCL low for 1.3 us and a period of 2.5 us. The high time also covers the 0.6 us round a START or a
// STOP, and the low time covers the 1.3 us for which the bus must be free.
#define LOW_NANOSECONDS 1400
#define HIGH_NANOSECONDS 1100
// An SSD1306 wants SDA held this long after SCL falls, although the I2C specification asks for none.
#define HOLD_NANOSECONDS 300
#define STRETCH_TIMEOUT_MICROSECONDS 1000
// A device that holds SDA low lets go within a byte and its acknowledge.
#define CLOCKS_TO_FREE_BUS 9

static uint32_t lowCycles;
static uint32_t highCycles;
static uint32_t holdCycles;
static bool hasFailed;
static uint8_t bytesToRead;

static uint32_t toCycles(uint32_t nanoseconds) {
  return (nanoseconds * cyclesPerMicrosecond + 999) / 1000;
}

static void waitCycles(uint32_t cycles) {
  uint32_t start = SYST_CVR;
  while (cyclesSince(start) < cycles) {}
}

static bool isHigh(unsigned pin) {
  return GPIO_IDR(GPIOB) >> pin & 1;
}

// A device may stretch the clock, and without a module there is no pull-up to raise it at all.
static void awaitClockHigh(void) {
  if (isHigh(SCL_PIN)) return;
  uint32_t start = SYST_CVR;
  while (!isHigh(SCL_PIN) && !hasFailed) {
    hasFailed = cyclesSince(start) > STRETCH_TIMEOUT_MICROSECONDS * cyclesPerMicrosecond;
  }
}

// One clock period, which ends with SCL high. Returns what SDA then carries.
static bool clockBit(bool bit) {
  writePin(GPIOB, SCL_PIN, false);
  uint32_t fall = SYST_CVR;
  while (cyclesSince(fall) < holdCycles) {}
  writePin(GPIOB, SDA_PIN, bit);
  while (cyclesSince(fall) < lowCycles) {}
  writePin(GPIOB, SCL_PIN, true);
  awaitClockHigh();
  waitCycles(highCycles);
  return isHigh(SDA_PIN);
}

static void sendStart(uint8_t addressByte) {
  if (!isHigh(SCL_PIN) || !isHigh(SDA_PIN)) hasFailed = true;
  if (hasFailed) return;
  writePin(GPIOB, SDA_PIN, false);
  waitCycles(highCycles);
  hardware_i2cWrite(addressByte);
}

static void sendStop(void) {
  clockBit(false);
  writePin(GPIOB, SDA_PIN, true);
  waitCycles(lowCycles);
}

void startI2c(void) {
  lowCycles = toCycles(LOW_NANOSECONDS);
  highCycles = toCycles(HIGH_NANOSECONDS);
  holdCycles = toCycles(HOLD_NANOSECONDS);
  configurePin(GPIOB, SDA_PIN, GPIO_OPEN_DRAIN, true);
  configurePin(GPIOB, SCL_PIN, GPIO_OPEN_DRAIN, true);
}

void hardware_i2cBegin(uint8_t address) {
  watchButtons();
  hasFailed = false;
  sendStart(address << 1);
}

void hardware_i2cWrite(uint8_t value) {
  if (hasFailed) return;
  for (int bit = 7; bit >= 0; bit--) clockBit(value >> bit & 1);
  if (clockBit(true)) hasFailed = true;
}

void hardware_i2cRequest(uint8_t address, uint8_t count) {
  hasFailed = false;
  bytesToRead = count;
  sendStart(address << 1 | 1);
}

uint8_t hardware_i2cRead(void) {
  if (hasFailed) return 0;
  uint8_t value = 0;
  for (int bit = 0; bit < 8; bit++) value = value << 1 | clockBit(true);
  // The last byte gets no acknowledge.
  clockBit(--bytesToRead == 0);
  return value;
}

bool hardware_i2cEnd(void) {
  sendStop();
  // A reset in the middle of a read leaves the sensor holding SDA. Each further STOP clocks one of its bits out.
  for (int clock = 0; clock < CLOCKS_TO_FREE_BUS && isHigh(SCL_PIN) && !isHigh(SDA_PIN); clock++) {
    hasFailed = true;
    sendStop();
  }
  return !hasFailed;
}
