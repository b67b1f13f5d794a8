#pragma once
#include "xil_types.h"

typedef struct {
  u32 gpio;
} PmodKYPD;

void KYPD_begin(PmodKYPD *device, u32 gpio);
u16 KYPD_getKeyStates(PmodKYPD *device);
