// The two drivers and the platform, for a PC. The firmware's main runs as a coroutine that stops at each mark, and
// everything of note that it does goes into a log.
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "PmodKYPD.h"
#include "PmodOLED.h"
#include "xil_io.h"

#define COUNTS_A_SECOND 333333343
#define UPDATE_MICROSECONDS 4000
#define SHUTDOWN_MICROSECONDS 3500000
#define GLOBAL_TIMER 0xf8f00200
// So that 32 bits of microseconds wrap two seconds into every run.
#define FIRST_COUNT (countsIn((1ull << 32) - 2000000))
// A read of the timer that comes this soon before its low half overflows is followed by the overflow at once.
#define CARRY_MICROSECONDS 2000

int main(void);
void __real_hardware_mark(u8 event);

static ucontext_t host, firmware;
static char stack[1 << 18], journal[1 << 14];
static u64 now, deadline;
static int mark;
static u16 keys;
static u8 glass[512];
static bool isPowered, hasKeypad;
static u64 lastSleepTime, timerStartTime;
// The classic flow starts the global timer before main. The system device tree flow need not.
#ifdef SDT
static bool isTimerRunning = false;
#else
static bool isTimerRunning = true;
#endif

void xil_printf(const char *format, ...) {
  size_t used = strlen(journal);
  va_list values;
  va_start(values, format);
  vsnprintf(journal + used, sizeof journal - used, format, values);
  va_end(values);
}

static void spend(u64 microseconds) {
  now += microseconds;
  if (now >= deadline) swapcontext(&firmware, &host);
}

void usleep(unsigned long microseconds) {
  lastSleepTime = now;
  spend(microseconds);
}

static u64 countsIn(u64 microseconds) {
  return microseconds * COUNTS_A_SECOND / 1000000;
}

static u64 globalCount(void) {
  return FIRST_COUNT + (isTimerRunning ? countsIn(now - timerStartTime) : 0);
}

// In Vitis 2023.2 and 2024.1 it reads the private timer by default: 32 bits that count down, and that each sleep reloads.
void XTime_GetTime(u64 *counts) {
#ifdef SDT
  *counts = (u32)(UINT32_MAX - countsIn(now - lastSleepTime));
#else
  *counts = globalCount();
#endif
}

static bool isTimerRegister(uintptr_t address, uintptr_t offset) {
#if defined(__ARM_ARCH_7A__) && !defined(ARMA53_32)
  return address == GLOBAL_TIMER + offset;
#else
  return (void)address, (void)offset, false;
#endif
}

u32 Xil_In32(uintptr_t address) {
  u64 count = globalCount();
  u64 untilCarry = (u64)(UINT32_MAX - (u32)count) * 1000000 / COUNTS_A_SECOND + 2;
  if (untilCarry < CARRY_MICROSECONDS) now += untilCarry;
  if (isTimerRegister(address, 0)) return count;
  if (isTimerRegister(address, 4)) return count >> 32;
  if (isTimerRegister(address, 8)) return isTimerRunning;
  xil_printf("[fault: read of %lx]\n", address);
  return 0;
}

void Xil_Out32(uintptr_t address, u32 value) {
  if (!isTimerRegister(address, 8) || value != 1) xil_printf("[fault: write of %x to %lx]\n", value, address);
  if (!isTimerRunning) timerStartTime = now;
  isTimerRunning = true;
}

void Xil_ICacheEnable(void) {
  xil_printf("[instruction cache]\n");
}

void Xil_DCacheEnable(void) {
  xil_printf("[data cache]\n");
}

void KYPD_begin(PmodKYPD *device, u32 gpio) {
  device->gpio = gpio;
  hasKeypad = true;
  xil_printf("[keypad %x]\n", gpio);
}

u16 KYPD_getKeyStates(PmodKYPD *device) {
  (void)device;
  if (!hasKeypad) xil_printf("[fault: keypad not begun]\n");
  return keys;
}

void OLED_Begin(PmodOLED *device, u32 gpio, u32 spi, u8 orientation, u8 invert) {
  memset(device, 0, sizeof *device);
  isPowered = true;
  xil_printf("[oled %x %x orientation %d invert %d]\n", gpio, spi, orientation, invert);
}

void OLED_Update(PmodOLED *device) {
  if (!isPowered) xil_printf("[fault: update without power]\n");
  memcpy(glass, device->OLEDState.rgbOledBmp, sizeof glass);
  spend(UPDATE_MICROSECONDS);
}

void OLED_DisplayOff(PmodOLED *device) {
  (void)device;
  memset(glass, 0, sizeof glass);
  xil_printf("[display off]\n");
}

void OLED_End(PmodOLED *device) {
  (void)device;
  isPowered = false;
  spend(SHUTDOWN_MICROSECONDS);
  xil_printf("[supplies off]\n");
}

void __wrap_hardware_mark(u8 event) {
  __real_hardware_mark(event);
  mark = event;
  swapcontext(&firmware, &host);
}

static void runMain(void) {
  main();
  xil_printf("[fault: main returned]\n");
  for (;;) spend(1000);
}

// Returns the mark, or 0 when the time is up first.
int rig_run(u32 microseconds) {
  if (!firmware.uc_stack.ss_sp) {
    getcontext(&firmware);
    firmware.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&firmware, runMain, 0);
  }
  mark = 0;
  deadline = now + microseconds;
  swapcontext(&host, &firmware);
  return mark;
}

void rig_press(u16 mask) {
  keys = mask;
}

void rig_copyGlass(u8 *pixels) {
  memcpy(pixels, glass, sizeof glass);
}

u64 rig_microseconds(void) {
  return now;
}

const char *rig_log(void) {
  return journal;
}
