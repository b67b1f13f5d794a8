// The registers of the STM32F103 that the firmware uses, under their names in ST's reference manual.
#ifndef OLEDCADE_STM32F103_H
#define OLEDCADE_STM32F103_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

#define RCC_CR REGISTER(0x40021000)
#define RCC_CR_HSEON (1u << 16)
#define RCC_CR_HSERDY (1u << 17)
#define RCC_CR_PLLON (1u << 24)
#define RCC_CR_PLLRDY (1u << 25)
#define RCC_CFGR REGISTER(0x40021004)
#define RCC_CFGR_SW 3u
#define RCC_CFGR_SW_PLL 2u
#define RCC_CFGR_SWS (3u << 2)
#define RCC_CFGR_SWS_PLL (2u << 2)
#define RCC_CFGR_PPRE1_DIV2 (4u << 8)
#define RCC_CFGR_PLLSRC_HSE (1u << 16)
#define RCC_CFGR_PLLMUL(factor) (((factor) - 2u) << 18)
#define RCC_APB2ENR REGISTER(0x40021018)
#define RCC_APB2ENR_IOPAEN (1u << 2)
#define RCC_APB2ENR_IOPBEN (1u << 3)
#define RCC_APB2ENR_IOPCEN (1u << 4)
#define RCC_APB1ENR REGISTER(0x4002101c)
#define RCC_APB1ENR_TIM2EN 1u

#define FLASH_ACR REGISTER(0x40022000)
#define FLASH_ACR_LATENCY_2 2u
#define FLASH_ACR_PRFTBE (1u << 4)
#define FLASH_KEYR REGISTER(0x40022004)
#define FLASH_KEY1 0x45670123u
#define FLASH_KEY2 0xcdef89abu
#define FLASH_SR REGISTER(0x4002200c)
#define FLASH_SR_BSY 1u
#define FLASH_SR_PGERR (1u << 2)
#define FLASH_SR_WRPRTERR (1u << 4)
#define FLASH_SR_EOP (1u << 5)
#define FLASH_CR REGISTER(0x40022010)
#define FLASH_CR_PG 1u
#define FLASH_CR_PER (1u << 1)
#define FLASH_CR_STRT (1u << 6)
#define FLASH_CR_LOCK (1u << 7)
#define FLASH_AR REGISTER(0x40022014)

#define GPIOA 0x40010800u
#define GPIOB 0x40010c00u
#define GPIOC 0x40011000u
// CRL for pins 0 to 7, and CRH for the rest.
#define GPIO_CR(port, pin) REGISTER((port) + (pin) / 8 * 4)
#define GPIO_IDR(port) REGISTER((port) + 0x08)
#define GPIO_BSRR(port) REGISTER((port) + 0x10)
#define GPIO_PUSH_PULL 0x2u
#define GPIO_OPEN_DRAIN 0x6u
#define GPIO_PULLED_INPUT 0x8u
#define GPIO_ALTERNATE_PUSH_PULL 0xau

#define TIM2_CR1 REGISTER(0x40000000)
#define TIM_CR1_CEN 1u
#define TIM2_EGR REGISTER(0x40000014)
#define TIM_EGR_UG 1u
#define TIM2_CCMR1 REGISTER(0x40000018)
#define TIM_CCMR1_OC1M_PWM1 (6u << 4)
#define TIM2_CCER REGISTER(0x40000020)
#define TIM_CCER_CC1E 1u
#define TIM2_PSC REGISTER(0x40000028)
#define TIM2_ARR REGISTER(0x4000002c)
#define TIM2_CCR1 REGISTER(0x40000034)

#define SYST_CSR REGISTER(0xe000e010)
#define SYST_CSR_ENABLE 1u
#define SYST_CSR_CLKSOURCE (1u << 2)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)
#define SYST_MAXIMUM 0xffffffu

#endif
