#pragma once
#include "xil_types.h"

#ifdef __MICROBLAZE__
#error "A MicroBlaze has no global timer."
#endif

typedef u64 XTime;
#define COUNTS_PER_SECOND 666666687 / 2

void XTime_GetTime(XTime *counts);
