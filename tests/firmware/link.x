/* The boards' memory maps are in tests/src/target.rs, which defines the four symbols. */
MEMORY {
  /* The link check holds every function at once and is never run, so it need not fit. */
  FLASH : ORIGIN = flash_start, LENGTH = DEFINED(INTEGER_PROBES) ? 4M : flash_bytes
  RAM : ORIGIN = ram_start, LENGTH = ram_bytes
}

ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.start)) *(.text .text.*) } > FLASH
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > FLASH
  .data : { *(.data .data.* .sdata .sdata.*) } > RAM
  .bss (NOLOAD) : { *(.bss .bss.* .sbss .sbss.*) } > RAM
  stack_limit = ALIGN(8);
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.* .eh_frame) }
}
