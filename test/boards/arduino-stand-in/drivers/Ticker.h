#pragma once
#include <chrono>

#ifndef ARDUINO_ARCH_MBED
#error "Only the Mbed cores have this header."
#endif

namespace mbed {
struct Ticker {
  void attach(void (*action)(), std::chrono::microseconds period);
  void detach();
};
}
