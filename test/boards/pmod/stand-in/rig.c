// The two drivers and the platform, for a PC. The firmware's main runs as a coroutine that stops at each mark, and
// everything of note that it does goes into a log.
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

#include "PmodKYPD.h"
#include "PmodOLED.h"

#define COUNTS_A_SECOND 333333343
#define UPDATE_MICROSECONDS 4000
#define SHUTDOWN_MICROSECONDS 3500000
// So that 32 bits of microseconds wrap two seconds into every run.
#define POWER_ON_MICROSECONDS ((1ull << 32) - 2000000)

int main(void);
void __real_hardware_mark(u8 event);

static ucontext_t host, firmware;
static char stack[1 << 18], journal[1 << 14];
static u64 now, deadline;
static int mark;
static u16 keys;
static u8 glass[512];
static bool isPowered, hasKeypad;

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
  spend(microseconds);
}

void XTime_GetTime(u64 *counts) {
  *counts = (POWER_ON_MICROSECONDS + now) * COUNTS_A_SECOND / 1000000;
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
