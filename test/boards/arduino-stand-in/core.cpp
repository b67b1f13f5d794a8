// A core's pins, clock, tone and Wire, for a PC. The test loads it with a sketch, and calls setup and loop.
#include "Wire.h"
#include "host.h"
#ifdef ARDUINO_ARCH_MBED
#include "drivers/Ticker.h"
#endif

void setup();
void loop();

const uint8_t NACK_ON_ADDRESS = 2, NACK_ON_DATA = 3;

Host host;
TwoWire Wire;
static unsigned long now;
static int modes[256], levels[256];
static bool isBusStarted;

static struct {
  void (*action)();
  unsigned long period, nextTime;
} timer;

static bool isBusPin(uint8_t pin) {
  return pin == VARIANT_SDA || pin == VARIANT_SCL;
}

void pinMode(uint8_t pin, int mode) {
  if (isBusPin(pin) && (isBusStarted || mode == OUTPUT)) host.fault("a pin of the bus is taken for something else");
  modes[pin] = mode;
}

void digitalWrite(uint8_t pin, int level) {
  if (modes[pin] != OUTPUT) host.fault("a pin that is no output is written");
  if (levels[pin] != level) host.edge(pin);
  levels[pin] = level;
}

int digitalRead(uint8_t pin) {
  if (isBusPin(pin) && isBusStarted) host.fault("a pin of the bus is read as a button");
  if (modes[pin] == OUTPUT) return levels[pin];
#ifdef VARIANT_LED
  // The LED draws more than a pull-up gives.
  if (pin == VARIANT_LED && !isBusPin(pin)) return LOW;
#endif
  return modes[pin] == INPUT_PULLUP && !host.isGrounded(pin);
}

unsigned long micros() {
  return now;
}

void delayMicroseconds(unsigned microseconds) {
  now += microseconds;
  for (; timer.action && timer.nextTime <= now; timer.nextTime += timer.period) timer.action();
}

void yield() {
  delayMicroseconds(500);
}

static uint8_t tonePin;

void tone(uint8_t pin, unsigned hertz) {
#ifdef ARDUINO_ARCH_MBED
  // Its Tone::stop forgets the DigitalOut that the destructor would have deleted.
  host.fault("tone leaks memory");
#endif
  pinMode(tonePin = pin, OUTPUT);
  timer = {[] { digitalWrite(tonePin, !levels[tonePin]); }, 500000 / hertz, now};
}

void noTone(uint8_t pin) {
  timer.action = nullptr;
  digitalWrite(pin, LOW);
}

#ifdef ARDUINO_ARCH_MBED
void mbed::Ticker::attach(void (*action)(), std::chrono::microseconds period) {
  timer = {action, (unsigned long)period.count(), now + period.count()};
}

void mbed::Ticker::detach() {
  timer.action = nullptr;
}
#endif

void TwoWire::begin() {
  isBusStarted = true;
}

void TwoWire::beginTransmission(uint8_t address) {
  target = address;
  outgoingCount = 0;
}

size_t TwoWire::write(uint8_t value) {
  if (outgoingCount == BUFFER_BYTES) return 0;
  outgoing[outgoingCount++] = value;
  return 1;
}

uint8_t TwoWire::endTransmission() {
  if (outgoingCount == 0) host.fault("an address is sent alone, which not every core can do");
  uint8_t result = host.i2cStart(target, false) ? 0 : NACK_ON_ADDRESS;
  for (size_t index = 0; result == 0 && index < outgoingCount; index++) {
    if (!host.i2cWrite(outgoing[index])) result = NACK_ON_DATA;
  }
  host.i2cStop();
  return result;
}

size_t TwoWire::requestFrom(uint8_t address, size_t count) {
  incomingCount = readCount = 0;
  bool isAnswered = host.i2cStart(address, true);
  while (isAnswered && incomingCount < count && incomingCount < BUFFER_BYTES) incoming[incomingCount++] = host.i2cRead();
  host.i2cStop();
  return incomingCount;
}

int TwoWire::read() {
  return readCount < incomingCount ? incoming[readCount++] : -1;
}

extern "C" void core_setup(const Host *given) {
  host = *given;
  setup();
}

extern "C" void core_loop() {
  loop();
}
