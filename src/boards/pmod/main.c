// Runs the games on a Zynq or a MicroBlaze, through Digilent's PmodOLED and PmodKYPD drivers.
#include "PmodKYPD.h"
#include "PmodOLED.h"
#include "platform_facts.h"
#include "sleep.h"
#include "xil_cache.h"
#include "xil_io.h"
#include "xil_printf.h"

#include "game.h"
#include "polling.h"

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, A = 16, B = 32, PAUSE = 64, END = 128 };

// By the bits of KYPD_getKeyStates. The spare keys are all B, so that "any key" means any key.
static const uint8_t KEY_BUTTONS[16] = {
    A,    B,    B,     B,     // 0 F E D
    B,    DOWN, B,     END,   // 7 8 9 C
    LEFT, B,    RIGHT, B,     // 4 5 6 B
    B,    UP,   B,     PAUSE, // 1 2 3 A
};

// As in the drivers' hardware.ts.
#define MARK_RESTART 3
#define NAP_MICROSECONDS 1000
#define MICROSECONDS_IN_A_SECOND 1000000
#define BANK_BYTES 512

// Static, because the driver's SPI set-up reads a field before it writes it.
static PmodOLED oled;
static PmodKYPD keypad;
// There is nothing to save to, so scores last until the next reset.
static uint8_t banks[2][BANK_BYTES];

#if HAS_GLOBAL_TIMER
// XTime_GetTime will not do: it may read a timer that counts down and that each usleep reloads.
#define GLOBAL_TIMER_LOW 0xF8F00200u
#define GLOBAL_TIMER_HIGH 0xF8F00204u
#define GLOBAL_TIMER_CONTROL 0xF8F00208u
#define GLOBAL_TIMER_ENABLE 1u

static void startClock(void) {
  // A platform that sleeps on this timer sets it to zero in its first sleep.
  usleep(NAP_MICROSECONDS);
  Xil_Out32(GLOBAL_TIMER_CONTROL, Xil_In32(GLOBAL_TIMER_CONTROL) | GLOBAL_TIMER_ENABLE);
}

static uint32_t readMicroseconds(void) {
  const uint32_t rate = CPU_HERTZ / 2;
  uint32_t high, low;
  // The low half may overflow between the two reads.
  do {
    high = Xil_In32(GLOBAL_TIMER_HIGH);
    low = Xil_In32(GLOBAL_TIMER_LOW);
  } while (high != Xil_In32(GLOBAL_TIMER_HIGH));
  uint64_t counts = (uint64_t)high << 32 | low;
  return counts / rate * MICROSECONDS_IN_A_SECOND + counts % rate * MICROSECONDS_IN_A_SECOND / rate;
}

static void countTime(uint32_t microseconds) {
  (void)microseconds;
}
#else
// Time is counted and not read: the naps, and an allowance for each frame's work.
static uint32_t countedMicroseconds;

static void startClock(void) {}

static uint32_t readMicroseconds(void) {
  return countedMicroseconds;
}

static void countTime(uint32_t microseconds) {
  countedMicroseconds += microseconds;
}
#endif

static void passTime(void) {
  usleep(NAP_MICROSECONDS);
  countTime(NAP_MICROSECONDS);
}

static uint8_t readContacts(void) {
  uint16_t keys = KYPD_getKeyStates(&keypad);
  uint8_t contacts = 0;
  for (unsigned key = 0; key < 16; key++) {
    if (keys >> key & 1) contacts |= KEY_BUTTONS[key];
  }
  return contacts;
}

uint8_t pmod_read(uint16_t index) {
  return oled.OLEDState.rgbOledBmp[index];
}

void pmod_write(uint16_t index, uint8_t value) {
  oled.OLEDState.rgbOledBmp[index] = value;
}

void pmod_update(void) {
  OLED_Update(&oled);
  countTime(FRAME_MICROSECONDS);
}

void hardware_mark(uint8_t event) {
  if (event == MARK_RESTART) xil_printf("oledcade: restart\r\n");
}

void hardware_tone(uint16_t hertz) {
  (void)hertz;
}

void hardware_led(bool isOn) {
  (void)isOn;
}

uint8_t hardware_storageRead(uint8_t bank, uint16_t offset) {
  return banks[bank][offset];
}

bool hardware_storageReady(void) {
  return true;
}

bool hardware_storageIsFlash(void) {
  return false;
}

void hardware_storageErase(uint8_t bank) {
  (void)bank;
}

void hardware_storageWrite(uint8_t bank, uint16_t offset, uint8_t value) {
  banks[bank][offset] = value;
}

// A Zynq starts with its caches on. A MicroBlaze does not, and its usleep is a loop timed for the instruction cache.
static void enableCaches(void) {
#if IS_MICROBLAZE
  Xil_ICacheEnable();
  Xil_DCacheEnable();
#endif
}

// The panel's two supplies must go off in order, which takes the driver 3.5 seconds.
static void powerDown(void) {
  OLED_DisplayOff(&oled);
  OLED_End(&oled);
  xil_printf("oledcade: exit, and it is safe to switch off\r\n");
}

int main(void) {
  enableCaches();
  KYPD_begin(&keypad, KEYPAD_GPIO_ADDRESS);
  OLED_Begin(&oled, OLED_GPIO_ADDRESS, OLED_SPI_ADDRESS, OLED_IS_ON_BOARD, OLED_IS_INVERTED);
  xil_printf("oledcade: start\r\n");
  startClock();
  startPolling();
  boot();
  while (step()) {}
  powerDown();
  // Returning from main would reboot a MicroBlaze.
  for (;;) passTime();
}
