#pragma once
#include "xil_types.h"

typedef struct {
  struct {
    u8 rgbOledBmp[512];
  } OLEDState;
} PmodOLED;

void OLED_Begin(PmodOLED *device, u32 gpio, u32 spi, u8 orientation, u8 invert);
void OLED_Update(PmodOLED *device);
void OLED_DisplayOff(PmodOLED *device);
void OLED_End(PmodOLED *device);
