#pragma once
#include "Arduino.h"

struct TwoWire {
  void begin() {}
  void setClock(uint32_t) {}
  void beginTransmission(uint8_t address);
  size_t write(uint8_t value);
  size_t write(const char *text);
  uint8_t endTransmission(bool endsWithStop);
  size_t requestFrom(uint8_t, size_t) { return 0; }
  int read() { return -1; }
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
