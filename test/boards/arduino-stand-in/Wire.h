#pragma once
#include "Arduino.h"

class TwoWire {
  // The smallest of any core. What does not fit is dropped.
  static const size_t BUFFER_BYTES = 32;
  uint8_t target, outgoing[BUFFER_BYTES], incoming[BUFFER_BYTES];
  size_t outgoingCount, incomingCount, readCount;

 public:
  void begin();
  void setClock(uint32_t) {}
  void beginTransmission(uint8_t address);
  size_t write(uint8_t value);
  // It makes write(0) ambiguous, as it is in the cores.
  size_t write(const char *text);
  uint8_t endTransmission();
  size_t requestFrom(uint8_t address, size_t count);
  int read();
#ifndef ARDUINO_ARCH_ESP8266
  void end() {}
#endif
#ifdef ARDUINO_ARCH_AVR
  void setWireTimeout(uint32_t, bool) {}
#else
  void setTimeout(unsigned long) {}
#endif
};

extern TwoWire Wire;
