// The headers in this folder stand in for Xilinx's and Digilent's, with only the names that the Pmod shim uses.
#pragma once
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
