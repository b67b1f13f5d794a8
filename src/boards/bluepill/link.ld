/* The regions are larger than the chip's, so that an image that does not fit still links and can be measured.
   oledcade refuses one with more than 60 KB of flash or 20 KB of RAM. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 16M
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16M
}

ENTRY(onReset)
stackTop = ORIGIN(RAM) + 20K;

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    *(.text .text.* .rodata .rodata.*)
    . = ALIGN(4);
  } > FLASH

  .data : ALIGN(4) {
    dataStart = .;
    *(.data .data.*)
    . = ALIGN(4);
    dataEnd = .;
  } > RAM AT > FLASH
  dataInFlash = LOADADDR(.data);

  .bss (NOLOAD) : ALIGN(4) {
    bssStart = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(4);
    bssEnd = .;
  } > RAM

  /DISCARD/ : { *(.ARM.exidx*) }
}
