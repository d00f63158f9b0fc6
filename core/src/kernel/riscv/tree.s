# Places a root and then its polar links, from integer sums.
#
# a0 sums, a1 steps, a2 points, a3 the shift of an angle, t0 sines, t1 a half for rounding, t2 the
# end of the loop. Sums and steps are both eight bytes a point.

.macro address into, offset
  lhu \into, \offset(a1)
  slli \into, \into, 2
  add \into, \into, a2
.endm

.macro coordinate offset, entry
  lh a4, \entry(t4)
  lw a5, \entry(t4)
  mul a4, a4, t3
  add a4, a4, a5
  srai a4, a4, 16
  mul a4, a4, t5
  lh a5, \offset(a6)
  add a4, a4, t1
  srai a4, a4, 15
  add a4, a4, a5
  sh a4, \offset(a7)
.endm

  address a7, 0
  lh a4, 2(a0)
  lh a5, 6(a0)
  sh a4, 0(a7)
  sh a5, 2(a7)
.if .Llinks
  lla t0, {sines}
  li t1, 1 << 14
  li t2, 8 * .Llinks
  add t2, t2, a0
1:
  lw t3, 12(a0)
  lh t5, 10(a0)         # The radius.
  address a6, 12        # The centre.
  address a7, 8         # The point.
  sll t3, t3, a3
  srli t4, t3, 24
  slli t4, t4, 2
  add t4, t4, t0        # The sine's entry.
  slli t3, t3, 8
  srli t3, t3, 17       # The fraction of a step.
  coordinate 0, 256
  coordinate 2, 0
  addi a0, a0, 8
  addi a1, a1, 8
  bne a0, t2, 1b
.endif
  ret

.purgem address
.purgem coordinate
