#pragma once
#include "xil_types.h"

u32 Xil_In32(uintptr_t address);
void Xil_Out32(uintptr_t address, u32 value);
