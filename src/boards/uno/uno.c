/* The start of the firmware. The pins, the bus, the clock and the EEPROM are TypeScript, and so are in game.c. */
void game_main(void);

__attribute__((OS_main)) int main(void) { game_main(); }
