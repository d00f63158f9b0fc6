/* The micro:bit's memory, which QEMU's Cortex-M3 and Cortex-M4 boards have too. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
