# Generates a mirrored model a pair at a time.
#
# a0 pairs, a1 a weight, a2 the shape, a3 the end of the loop, t0-t2 cells, a4-a6 and t3-t5 sums.
# The stack has the weights by slot.

.set .Lcells, 5
.set .Leven_x, 14; .set .Leven_y, 15; .set .Leven_z, 16
.set .Lodd_x, 28; .set .Lodd_y, 29; .set .Lodd_z, 30
.set .Lframe, 16 * ((.Lmodes + 7) / 8)

.macro gather
  lbu a4, .Lslot(a3)
  slli a4, a4, 1
  add a4, a4, a1
  lh a4, 0(a4)
  sh a4, 2 * .Lslot(sp)
.endm

.macro start axis, cell, even, odd, unused
  lw x\even, 4 * \axis(a0)
  .if .Lantisymmetric == 0
    li x\odd, 0
  .endif
.endm

.macro load axis, cell, even, odd, unused
  lh x\cell, .Lfrom + \axis * .Lstep(a0)
.endm

.macro multiply axis, cell, even, odd, unused
  .if .Lstarts
    mul x\odd, x\cell, a1
  .else
    mul x\cell, x\cell, a1
  .endif
.endm

.macro accumulate axis, cell, even, odd, unused
  .if .Lodd
    add x\odd, x\odd, x\cell
  .else
    add x\even, x\even, x\cell
  .endif
.endm

.macro products
  lh a1, 2 * .Lslot(sp)
  each_axis load
  each_axis multiply
  .if .Lstarts == 0
    each_axis accumulate
  .endif
.endm

# a7 is the landmark and t6 its image.
.macro store axis, cell, even, odd, unused
  srai x\even, x\even, 16
  srai x\odd, x\odd, 16
  add a1, x\even, x\odd
  sh a1, 2 * \axis(a7)
  .if \axis == 0
    sub a1, x\odd, x\even
  .else
    sub a1, x\even, x\odd
  .endif
  sh a1, 2 * \axis(t6)
.endm

  addi sp, sp, -.Lframe
  each_slot gather
  li a3, .Lpairs * .Lpair_bytes
  add a3, a3, a0
1:
  each_axis start
  each_slot products
  lhu a7, .Lcell_bytes(a0)
  lhu t6, .Lcell_bytes + 2(a0)
  add a7, a7, a2
  add t6, t6, a2
  each_axis store
  addi a0, a0, .Lpair_bytes
  bne a0, a3, 1b
  addi sp, sp, .Lframe
  ret

.irp name, gather, start, load, multiply, accumulate, products, store, each_slot, each_axis
  .purgem \name
.endr
