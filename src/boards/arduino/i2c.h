// I2C through Wire, which gathers a transfer in a buffer and sends it at the end.
#include <Wire.h>

#include "game.h"
#include "pins.h"
#include "polling.h"

// The smallest buffer of any core.
const uint8_t WIRE_BUFFER_BYTES = 32;
const uint32_t I2C_HERTZ = 400000;
const uint32_t I2C_TIMEOUT_MICROSECONDS = 5000;
// A device that holds SDA low lets go within a byte and its acknowledge.
const uint8_t CLOCKS_TO_FREE_BUS = 9;

static uint8_t i2cAddress;
static uint8_t i2cFirstByte;
static uint8_t i2cBufferedBytes;
static bool i2cIsWriting;
static bool i2cHasFailed;

// A reset in the middle of a read leaves the sensor holding SDA. The clock is only ever pulled low or let go.
static void freeI2cBus() {
  pinMode(I2C_DATA_PIN, INPUT_PULLUP);
  for (uint8_t pulse = 0; pulse < CLOCKS_TO_FREE_BUS && digitalRead(I2C_DATA_PIN) == LOW; pulse++) {
    digitalWrite(I2C_CLOCK_PIN, LOW);
    pinMode(I2C_CLOCK_PIN, OUTPUT);
    delayMicroseconds(5);
    pinMode(I2C_CLOCK_PIN, INPUT_PULLUP);
    delayMicroseconds(5);
  }
}

static void startI2c() {
  freeI2cBus();
  Wire.begin();
  Wire.setClock(I2C_HERTZ);
#if defined(WIRE_HAS_TIMEOUT) || defined(ARDUINO_ARCH_AVR)
  // Otherwise this core waits for ever on a stuck bus.
  Wire.setWireTimeout(I2C_TIMEOUT_MICROSECONDS, true);
#elif defined(ARDUINO_ARCH_RP2040) && !defined(ARDUINO_ARCH_MBED)
  // In milliseconds. Otherwise this core waits a second for each transfer.
  Wire.setTimeout(I2C_TIMEOUT_MICROSECONDS / 1000);
#endif
}

static void sendI2cBuffer() {
  // Wire's results 2 and 3 are a missing acknowledge. Higher ones are faults of the bus itself.
  const uint8_t FIRST_BUS_FAULT = 4;
  // Only the display is ever sent its address alone. The Pico's and the Mbed cores cannot do that, and improvise, so it
  // also gets the control byte of an empty list of commands.
  if (i2cBufferedBytes == 0) Wire.write((uint8_t)0);
  uint8_t result = Wire.endTransmission();
  i2cIsWriting = false;
  i2cHasFailed = result != 0;
  if (result < FIRST_BUS_FAULT) return;
#ifndef ARDUINO_ARCH_ESP8266
  Wire.end();
#endif
  startI2c();
}

void hardware_i2cBegin(uint8_t address) {
  i2cAddress = address;
  i2cBufferedBytes = 0;
  i2cIsWriting = true;
  i2cHasFailed = false;
  Wire.beginTransmission(address);
}

// Only pixels overflow the buffer. The panel keeps its place, so they go on in a new transfer with the same control byte.
void hardware_i2cWrite(uint8_t value) {
  if (i2cHasFailed) return;
  if (i2cBufferedBytes == 0) i2cFirstByte = value;
  if (i2cBufferedBytes == WIRE_BUFFER_BYTES) {
    sendI2cBuffer();
    if (i2cHasFailed) return;
    pollButtons();
    hardware_i2cBegin(i2cAddress);
    Wire.write(i2cFirstByte);
    i2cBufferedBytes++;
  }
  Wire.write(value);
  i2cBufferedBytes++;
}

void hardware_i2cRequest(uint8_t address, uint8_t count) {
  i2cHasFailed = Wire.requestFrom((int)address, (int)count) != count;
}

uint8_t hardware_i2cRead() {
  return i2cHasFailed ? 0 : Wire.read();
}

bool hardware_i2cEnd() {
  if (i2cIsWriting) sendI2cBuffer();
  return !i2cHasFailed;
}
