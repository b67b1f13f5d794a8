/* Runs a flash image on simavr's ATmega32U4, wired as an Arduboy. It takes the image, a file with a byte of six
   buttons for each tick, and the buttons at power-on. It prints a line for each event: a kind and a number. */
#include <simavr/avr_ioport.h>
#include <simavr/avr_spi.h>
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>

enum { GPIOR0 = 0x3e, PORTD = 0x2b, DC = 1 << 4, CS = 1 << 6, RESET = 1 << 7, MARK_TICK = 1, BOOT_KEY = 0x800 };
enum { HERTZ = 16000000, MOST_SECONDS = 30 };

/* Up, down, left, right, A and B. */
static const struct { char port; int bit; } BUTTONS[] = {{'F', 7}, {'F', 4}, {'F', 5}, {'F', 6}, {'E', 6}, {'B', 4}};
static avr_t *avr;
static FILE *ticks;

static void hold(int buttons) {
  avr_ioport_external_t levels['G'] = {0};
  for (int index = 0; index < 6; index++) {
    int port = BUTTONS[index].port, bit = BUTTONS[index].bit, isOpen = !(buttons >> index & 1);
    levels[port].name = port;
    levels[port].mask |= 1 << bit;
    levels[port].value |= isOpen << bit;
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port), &levels[port]);
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit), isOpen);
  }
}

static void onMark(avr_t *chip, avr_io_addr_t address, uint8_t event, void *unused) {
  if (event == MARK_TICK) {
    int buttons = fgetc(ticks);
    if (buttons == EOF) {
      printf("milliseconds %d\n", (int)(avr->cycle / (HERTZ / 1000)));
      exit(0);
    }
    hold(buttons);
  }
  printf("mark %d\n", event);
}

static void onSpi(avr_irq_t *irq, uint32_t byte, void *unused) {
  int lines = avr->data[PORTD];
  if ((lines & (CS | RESET)) == RESET) printf("%s %d\n", lines & DC ? "data" : "command", (int)byte);
}

static void onSpeaker(avr_irq_t *irq, uint32_t level, void *unused) { printf("speaker %d\n", (int)level & 1); }

static void onReset(avr_t *chip) {
  printf("reset %d\n", avr->data[BOOT_KEY] | avr->data[BOOT_KEY + 1] << 8);
  exit(0);
}

static void skipSleep(avr_t *chip, avr_cycle_count_t cycles) {}

int main(int count, char **words) {
  avr = avr_make_mcu_by_name("atmega32u4");
  avr_init(avr);
  FILE *image = fopen(words[1], "rb");
  ticks = fopen(words[2], "rb");
  if (!image || !ticks || fread(avr->flash, 1, avr->flashend + 1, image) == 0) return 1;
  avr->frequency = HERTZ;
  avr->sleep = skipSleep;
  avr->reset = onReset;
  avr_register_io_write(avr, GPIOR0, onMark, NULL);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_SPI_GETIRQ(0), SPI_IRQ_OUTPUT), onSpi, NULL);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('C'), 6), onSpeaker, NULL);
  hold(atoi(words[3]));
  while (avr->cycle < (avr_cycle_count_t)HERTZ * MOST_SECONDS)
    if (avr_run(avr) >= cpu_Done) break;
  return 1;
}
