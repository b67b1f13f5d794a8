// Works out from the Vitis platform whatever settings.h leaves open.
#ifndef OLEDCADE_PLATFORM_FACTS_H
#define OLEDCADE_PLATFORM_FACTS_H

#include "settings.h"
#include "xparameters.h"

// The classic flow names each of a block's two buses. The system device tree flow names only the first.
#ifndef OLED_GPIO_ADDRESS
#if defined(XPAR_PMODOLED_0_AXI_LITE_GPIO_BASEADDR)
#define OLED_GPIO_ADDRESS XPAR_PMODOLED_0_AXI_LITE_GPIO_BASEADDR
#elif defined(XPAR_PMODOLED_0_BASEADDR)
#define OLED_GPIO_ADDRESS XPAR_PMODOLED_0_BASEADDR
#else
#error "Build with --oled-gpio, giving the PmodOLED's AXI_LITE_GPIO address from Vivado's Address Editor."
#endif
#endif

#ifndef OLED_SPI_ADDRESS
#if defined(XPAR_PMODOLED_0_AXI_LITE_SPI_BASEADDR)
#define OLED_SPI_ADDRESS XPAR_PMODOLED_0_AXI_LITE_SPI_BASEADDR
#else
#error "Build with --oled-spi, giving the PmodOLED's AXI_LITE_SPI address from Vivado's Address Editor."
#endif
#endif

#ifndef KEYPAD_GPIO_ADDRESS
#if defined(XPAR_PMODKYPD_0_AXI_LITE_GPIO_BASEADDR)
#define KEYPAD_GPIO_ADDRESS XPAR_PMODKYPD_0_AXI_LITE_GPIO_BASEADDR
#elif defined(XPAR_PMODKYPD_0_BASEADDR)
#define KEYPAD_GPIO_ADDRESS XPAR_PMODKYPD_0_BASEADDR
#else
#error "Build with --keypad-gpio, giving the PmodKYPD's AXI_LITE_GPIO address from Vivado's Address Editor."
#endif
#endif

#if defined(__MICROBLAZE__) || defined(__riscv)
#define IS_MICROBLAZE 1
#else
#define IS_MICROBLAZE 0
#endif

// A Zynq-7000's Cortex-A9 has one. Another processor has no clock that is sure to be there.
#if defined(__ARM_ARCH_7A__) && !defined(ARMA53_32)
#define HAS_GLOBAL_TIMER 1
#else
#define HAS_GLOBAL_TIMER 0
#endif

#ifdef SDT
#define CPU_HERTZ XPAR_CPU_CORE_CLOCK_FREQ_HZ
#else
#define CPU_HERTZ XPAR_CPU_CORTEXA9_0_CPU_CLK_FREQ_HZ
#endif

#endif
