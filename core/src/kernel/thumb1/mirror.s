// Generates a mirrored model a pair at a time.
//
// r0 pairs, from r1 a word for each axis, r4 a weight, r5 scratch. The sums, the shape and the end
// of the loop have the low registers that are left, and then high ones. The stack has the weights.

.set .Lcells, 1
.if .Ldims == 2
  .set .Leven_x, 7; .set .Leven_y, 8; .set .Lodd_x, 3; .set .Lodd_y, 6
  .set .Lshape, 9; .set .Lend, 10
.else
  .set .Leven_x, 8; .set .Leven_y, 9; .set .Leven_z, 10
  .set .Lodd_x, 11; .set .Lodd_y, 12; .set .Lodd_z, 14
  .set .Lshape, 6; .set .Lend, 7
.endif

.macro registers operation, first, second
  \operation r\first, r\second
.endm

.macro gather
  ldrb r4, [r3]
  adds r3, #1
  adds r4, r4
  ldrsh r4, [r1, r4]
  str r4, [sp, #4 * .Lslot]
.endm

.macro load last
  ldm r0!, {{r1-r\last}}
.endm

.macro start axis, cell, even, odd, unused
  mov r\even, r\cell
  .if .Lantisymmetric == 0
    movs r5, #0
    mov r\odd, r5
  .endif
.endm

.macro half_of word, is_upper
  .if \is_upper
    asrs r5, r\word, #16
  .else
    sxth r5, r\word
  .endif
.endm

.macro product axis, cell, even, odd, unused
  half_of %(1 + (\axis * .Lstep) / 4), %((.Lfrom + \axis * .Lstep) & 2)
  muls r5, r4, r5
  .if .Lstarts
    mov r\odd, r5
  .elseif .Lodd
    add r\odd, r5
  .else
    add r\even, r5
  .endif
.endm

.macro products
  .if (.Lfrom & 2) == 0
    load %((.Ldims * .Lstep + 2) / 4)
  .endif
  .if .Lslot == 0
    each_axis start
  .endif
  ldr r4, [sp, #4 * .Lslot]
  each_axis product
.endm

.macro length into, sum
  .if \sum < 8
    lsrs \into, r\sum, #16
  .else
    mov \into, r\sum
    lsrs \into, #16
  .endif
.endm

// r1 is the landmark and r2 its image. r3 is free once its own sum has been read.
.macro store axis, cell, even, odd, unused
  length r4, \even
  length r5, \odd
  adds r3, r4, r5
  strh r3, [r1, #2 * \axis]
  .if \axis == 0
    subs r3, r5, r4
  .else
    subs r3, r4, r5
  .endif
  strh r3, [r2, #2 * \axis]
.endm

  push {{r4-r7, lr}}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {{r4-r7}}
  sub sp, #4 * .Lmodes
  each_slot gather
  registers mov, %(.Lshape), 2
  movs r4, #(.Lpairs * .Lpair_bytes) >> 16
  .irp shift, 8, 0
    lsls r4, #8
    adds r4, #((.Lpairs * .Lpair_bytes) >> \shift) & 255
  .endr
  adds r4, r0
  registers mov, %(.Lend), 4
1:
  each_slot products
  ldm r0!, {{r2}}
  uxth r1, r2
  lsrs r2, #16
  registers add, 1, %(.Lshape)
  registers add, 2, %(.Lshape)
  each_axis store
  registers cmp, 0, %(.Lend)
.if .Lmodes * .Ldims <= 18
  bne 1b
.else
  beq 2f
  b 1b
2:
.endif
  add sp, #4 * .Lmodes
  pop {{r4-r7}}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {{r4-r7, pc}}

.irp name, registers, gather, load, start, half_of, product, products, length, store
  .purgem \name
.endr
.purgem each_slot
.purgem each_axis
