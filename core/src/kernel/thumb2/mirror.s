// Generates a mirrored model a pair at a time. With the DSP extension, a step takes two slots.
//
// r0 pairs, r1-r6 sums, r7-r9 cells, r10 a step's weights, r11 the end of the loop, lr the shape.
// The stack has the weights by slot, with a gap for the mean.

.set .Leven_x, 1; .set .Leven_y, 2; .set .Leven_z, 3
.set .Lodd_x, 4; .set .Lodd_y, 5; .set .Lodd_z, 6
.set .Lcells, 7
.set .Lframe, 4 * (.Lmodes / 2 + 1)

.macro gather
  ldrb r4, [r3, #.Lslot]
  ldrh r4, [r1, r4, lsl #1]
  strh r4, [sp, #2 * .Lentry]
.endm

.macro load axis, cell, even, odd, operation
  \operation r\cell, [r0, #.Lfrom + \axis * .Lstep]
.endm

.macro load_mean axis, cell, even, odd, unused
  ldr r\even, [r0, #4 * \axis]
.endm

.macro clear axis, cell, even, odd, unused
  movs r\odd, #0
.endm

.macro product cell, even, odd, multiply, accumulate
  .if .Lstarts
    \multiply r\odd, r\cell, r10
  .elseif .Lodd
    \accumulate r\odd, r\cell, r10, r\odd
  .else
    \accumulate r\even, r\cell, r10, r\even
  .endif
.endm

.macro shared_product axis, cell, even, odd, unused
  product \even, \even, \odd, smulbb, smlabb
.endm

.macro two_products axis, cell, even, odd, unused
  product \cell, \even, \odd, smuad, smlad
.endm

.macro one_product axis, cell, even, odd, unused
  product \cell, \even, \odd, mul, mla
.endm

.macro products
  .if .Ldsp && (.Lslot == 0)
    ldrsh r10, [sp]
    each_axis shared_product
  .elseif .Ldsp && (.Lstep == 4)
    .if .Lslot & 1
      ldr r10, [sp, #2 * .Lentry]
      each_axis load, ldr
      each_axis two_products
    .endif
  .else
    ldrsh r10, [sp, #2 * .Lentry]
    each_axis load, ldrsh
    each_axis one_product
  .endif
.endm

// r8 is the landmark and r9 its image.
.macro store axis, cell, even, odd, unused
  asrs r\even, #16
  add r7, r\even, r\odd, asr #16
  strh r7, [r8, #2 * \axis]
  .if \axis == 0
    rsb r7, r\even, r\odd, asr #16
  .else
    sub r7, r\even, r\odd, asr #16
  .endif
  strh r7, [r9, #2 * \axis]
.endm

  push {{r4-r11, lr}}
  sub sp, #.Lframe
  mov lr, r2
  each_slot gather
  movw r11, #(.Lpairs * .Lpair_bytes) & 0xffff
  movt r11, #(.Lpairs * .Lpair_bytes) >> 16
  add r11, r0
1:
.if .Lantisymmetric == 0
  each_axis clear
.endif
  each_axis load_mean
  each_slot products
.if .Ldsp && (.Ldims == 2)
  pkhtb r1, r5, r1, asr #16
  pkhtb r2, r2, r4, asr #16
  sadd16 r3, r2, r1
  ssub16 r2, r2, r1
  ldrh r4, [r0, #.Lcell_bytes]
  ldrh r5, [r0, #.Lcell_bytes + 2]
  str r3, [lr, r4]
  str r2, [lr, r5]
.else
  ldrh r8, [r0, #.Lcell_bytes]
  ldrh r9, [r0, #.Lcell_bytes + 2]
  add r8, lr
  add r9, lr
  each_axis store
.endif
  add r0, r0, #.Lpair_bytes
  cmp r0, r11
  bne 1b
  add sp, #.Lframe
  pop {{r4-r11, pc}}

.irp name, gather, load, load_mean, clear, product, shared_product, two_products
  .purgem \name
.endr
.irp name, one_product, products, store, each_slot, each_axis
  .purgem \name
.endr
