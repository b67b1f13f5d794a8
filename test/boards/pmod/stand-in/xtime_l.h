#pragma once
#include "xil_types.h"

#if defined(__MICROBLAZE__) || defined(SDT)
#error "Only the classic flow for an ARM has this header."
#endif

typedef u64 XTime;
// It is the rate of the timer that usleep uses, which a platform may choose.
#define COUNTS_PER_SECOND 111111115

void XTime_GetTime(XTime *counts);
