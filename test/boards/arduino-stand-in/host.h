// What the test that loads the sketch supplies: the bus, the buttons and the storage that outlasts the power.
#pragma once
#include <stdint.h>

struct Host {
  bool (*i2cStart)(uint8_t address, bool isRead);
  bool (*i2cWrite)(uint8_t value);
  uint8_t (*i2cRead)();
  void (*i2cStop)();
  bool (*isGrounded)(uint8_t pin);
  void (*edge)(uint8_t pin);
  uint8_t (*load)(int address);
  void (*store)(int address, uint8_t value);
  void (*erase)(int address, int count);
  void (*fault)(const char *message);
};

extern Host host;
