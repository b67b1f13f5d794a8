// Runs a sketch for a second with a display at 0x3C, and prints its pins, its transfers and its lasting storage.
// The second half of the run holds the first button.
#include <stdio.h>
#include <string.h>

#include "Wire.h"

void setup();
void loop();

TwoWire Wire;
uint8_t lastingBytes[1024];
static unsigned long now;
static int firstButton = -1;
static uint8_t target;

void pinMode(uint8_t pin, int mode) {
  printf("pin %d\n", pin);
  if (firstButton < 0 && mode == INPUT_PULLUP) firstButton = pin;
}

void digitalWrite(uint8_t, int) {}

int digitalRead(uint8_t pin) {
  return pin == firstButton && now > 500000 ? LOW : HIGH;
}

unsigned long micros() {
  return now;
}

void delayMicroseconds(unsigned microseconds) {
  now += microseconds;
}

void yield() {
  now += 500;
}

void TwoWire::beginTransmission(uint8_t address) {
  target = address;
  printf("i2c %d", address);
}

size_t TwoWire::write(uint8_t value) {
  printf(" %d", value);
  return 1;
}

uint8_t TwoWire::endTransmission(bool) {
  printf("\n");
  return target == 0x3c ? 0 : 2;
}

int main() {
  memset(lastingBytes, 0xff, sizeof lastingBytes);
  setup();
  while (now < 1000000) loop();
  printf("storage");
  for (uint8_t byte : lastingBytes) printf(" %d", byte);
  printf("\n");
}
