// From reset to main: the vector table, RAM and the clock.
#include "bluepill.h"

#define HSI_MEGAHERTZ 8
#define CRYSTAL_TIMEOUT_MICROSECONDS 100000

// From link.ld.
extern uint32_t dataInFlash[], dataStart[], dataEnd[], bssStart[], bssEnd[], stackTop[];

int main(void);

uint32_t cyclesPerMicrosecond = HSI_MEGAHERTZ;

void onReset(void) {
  const uint32_t *from = dataInFlash;
  for (uint32_t *word = dataStart; word != dataEnd; word++) *word = *from++;
  for (uint32_t *word = bssStart; word != bssEnd; word++) *word = 0;
  main();
}

static void onFault(void) {
  hardware_led(true);
  for (;;) {}
}

// No interrupt is ever enabled, and the other faults escalate to HardFault, so the table ends there.
__attribute__((section(".vectors"), used)) static const struct {
  uint32_t *stack;
  void (*reset)(void), (*nmi)(void), (*hardFault)(void);
} vectors = {stackTop, onReset, onFault, onFault};

// A bootloader may start the image with the PLL running, and the PLL ignores new settings until it has stopped.
static void leavePll(void) {
  RCC_CFGR &= ~RCC_CFGR_SW;
  while (RCC_CFGR & RCC_CFGR_SWS) {}
  RCC_CR &= ~RCC_CR_PLLON;
  while (RCC_CR & RCC_CR_PLLRDY) {}
}

static bool startCrystal(void) {
  uint32_t start = SYST_CVR;
  RCC_CR |= RCC_CR_HSEON;
  while (cyclesSince(start) < CRYSTAL_TIMEOUT_MICROSECONDS * HSI_MEGAHERTZ) {
    if (RCC_CR & RCC_CR_HSERDY) return true;
  }
  RCC_CR &= ~RCC_CR_HSEON;
  return false;
}

// The internal oscillator stays on, because writing to flash needs it.
void startClock(void) {
  leavePll();
  SYST_RVR = SYST_MAXIMUM;
  SYST_CVR = 0;
  SYST_CSR = SYST_CSR_ENABLE | SYST_CSR_CLKSOURCE;

  bool hasCrystal = startCrystal();
  FLASH_ACR = FLASH_ACR_PRFTBE | FLASH_ACR_LATENCY_2;
  // The PLL gets the 8 MHz crystal, or half of the internal 8 MHz. APB1 may run at 36 MHz at most.
  RCC_CFGR = RCC_CFGR_PPRE1_DIV2 | (hasCrystal ? RCC_CFGR_PLLSRC_HSE | RCC_CFGR_PLLMUL(9) : RCC_CFGR_PLLMUL(16));
  RCC_CR |= RCC_CR_PLLON;
  while (!(RCC_CR & RCC_CR_PLLRDY)) {}
  RCC_CFGR |= RCC_CFGR_SW_PLL;
  while ((RCC_CFGR & RCC_CFGR_SWS) != RCC_CFGR_SWS_PLL) {}
  cyclesPerMicrosecond = hasCrystal ? 72 : 64;
}
