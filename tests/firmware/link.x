/* The boards' memory maps are in tests/src/target.rs, which defines the four symbols. */
MEMORY {
  FLASH : ORIGIN = flash_start, LENGTH = flash_bytes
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
