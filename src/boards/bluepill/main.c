// The Blue Pill's pins, its time and its main loop.
#include "bluepill.h"
#include "polling.h"

// On port B, in the order of the buttons' bits: up, down, left, right, A, B, pause, end.
static const uint8_t BUTTON_PINS[8] = {11, 10, 8, 9, 13, 14, 15, 12};
// On port B: a pulse as each tick begins, and one when its frame is on the panel.
#define TICK_PIN 0
#define SHOWN_PIN 1
// On port A, where it is channel 1 of TIM2.
#define BUZZER_PIN 0
// On port C, lit when low.
#define LED_PIN 13

// In the order of the MARK_ constants of the drivers.
enum { MARK_TICK = 1, MARK_SHOWN };

#define MICROSECONDS_IN_A_SECOND 1000000u
#define LONGEST_TONE_PERIOD 0x10000u

// It must be called more often than SysTick wraps.
static uint32_t readMicroseconds(void) {
  static uint32_t lastCount, spareCycles, microseconds;
  uint32_t count = SYST_CVR;
  spareCycles += (lastCount - count) & SYST_MAXIMUM;
  lastCount = count;
  microseconds += spareCycles / cyclesPerMicrosecond;
  spareCycles %= cyclesPerMicrosecond;
  return microseconds;
}

static uint8_t readContacts(void) {
  uint32_t levels = GPIO_IDR(GPIOB);
  uint8_t contacts = 0;
  for (unsigned button = 0; button < 8; button++) contacts |= (levels >> BUTTON_PINS[button] & 1) << button;
  return contacts;
}

static void passTime(void) {}

void watchButtons(void) {
  pollButtons();
}

void hardware_led(bool isOn) {
  writePin(GPIOC, LED_PIN, !isOn);
}

void hardware_mark(uint8_t event) {
  if (event != MARK_TICK && event != MARK_SHOWN) return;
  unsigned pin = event == MARK_TICK ? TICK_PIN : SHOWN_PIN;
  writePin(GPIOB, pin, true);
  writePin(GPIOB, pin, false);
}

void hardware_tone(uint16_t hertz) {
  uint32_t period = hertz == 0 ? LONGEST_TONE_PERIOD : MICROSECONDS_IN_A_SECOND / hertz;
  if (period > LONGEST_TONE_PERIOD) period = LONGEST_TONE_PERIOD;
  TIM2_ARR = period - 1;
  TIM2_CCR1 = hertz == 0 ? 0 : period / 2;
  TIM2_EGR = TIM_EGR_UG;
}

// A timer on a halved APB1 runs at the core's clock. This one counts microseconds.
static void startBuzzer(void) {
  TIM2_PSC = cyclesPerMicrosecond - 1;
  TIM2_CCMR1 = TIM_CCMR1_OC1M_PWM1;
  TIM2_CCER = TIM_CCER_CC1E;
  hardware_tone(0);
  TIM2_CR1 = TIM_CR1_CEN;
  configurePin(GPIOA, BUZZER_PIN, GPIO_ALTERNATE_PUSH_PULL, false);
}

int main(void) {
  RCC_APB2ENR |= RCC_APB2ENR_IOPAEN | RCC_APB2ENR_IOPBEN | RCC_APB2ENR_IOPCEN;
  RCC_APB1ENR |= RCC_APB1ENR_TIM2EN;
  startClock();
  for (unsigned button = 0; button < 8; button++) configurePin(GPIOB, BUTTON_PINS[button], GPIO_PULLED_INPUT, false);
  configurePin(GPIOB, TICK_PIN, GPIO_PUSH_PULL, false);
  configurePin(GPIOB, SHOWN_PIN, GPIO_PUSH_PULL, false);
  configurePin(GPIOC, LED_PIN, GPIO_PUSH_PULL, true);
  startBuzzer();
  startI2c();
  startPolling();
  boot();
  for (;;) step();
}
