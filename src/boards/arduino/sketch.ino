// Choose your board in the Arduino IDE, check the pins below, and upload.
// The display, and an accelerometer if you have one, go on the board's usual SDA and SCL pins.

// Each button goes from its pin to GND. Write NO_PIN for anything that you leave out.
// Where your board has SDA, SCL or its LED on one of these pins, that button or the buzzer moves to the first free one of
// A0 to A3, or of 21 to 23 on an ESP32. So up and down are A0 and A1 on a Leonardo, and A is A0 on an MKR board.
#define NO_PIN 255
//                              up, down, left, right, A, B, pause, end
#if defined(ARDUINO_ARCH_ESP32) && defined(CONFIG_IDF_TARGET_ESP32)
const uint8_t BUTTON_PINS[8] = {13, 14, 27, 26, 25, 33, 32, 4};
const uint8_t BUZZER_PIN = 18;
#elif defined(ARDUINO_ARCH_ESP32) || defined(ARDUINO_ARCH_ESP8266)
// These boards differ too much for a guess to be safe: some of their pins belong to the flash chip.
const uint8_t BUTTON_PINS[8] = {NO_PIN, NO_PIN, NO_PIN, NO_PIN, 0, NO_PIN, NO_PIN, NO_PIN};
const uint8_t BUZZER_PIN = NO_PIN;
#elif defined(ARDUINO_ARCH_RP2040)
const uint8_t BUTTON_PINS[8] = {8, 9, 10, 11, 12, 13, 14, 15};
const uint8_t BUZZER_PIN = 16;
#else
const uint8_t BUTTON_PINS[8] = {2, 3, 4, 5, 6, 7, 8, 10};
const uint8_t BUZZER_PIN = 9;
#endif

// It blinks twice when the display is missing, and three times when the accelerometer stops answering.
#ifdef LED_BUILTIN
const uint8_t LED_PIN = LED_BUILTIN;
#else
const uint8_t LED_PIN = NO_PIN;
#endif

#include "game.h"
#include "pins.h"
#include "i2c.h"
#include "storage.h"

void setup() {
  startPins();
  startI2c();
  startStorage();
  startPolling();
  boot();
}

void loop() {
  step();
  commitStorage();
}
