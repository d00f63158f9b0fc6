# Multiplies rows by a vector, four rows and four columns at a time.
#
# a0 and t0-t2 the rows, a1 their length, a2 the vector, a5 its end, a3 the output, a4 its end,
# t3-t6 sums, a6 the vector's cell, a7 a row's.

.macro product row, sum, at
  lh a7, \at(\row)
  mul a7, a7, a6
  add \sum, \sum, a7
.endm

  add a5, a2, a1
1:
  add t0, a0, a1
  add t1, t0, a1
  add t2, t1, a1
  .irp sum, t3, t4, t5, t6
    li \sum, 0
  .endr
2:
  .irp at, 0, 2, 4, 6
    lh a6, \at(a2)
    product a0, t3, \at
    product t0, t4, \at
    product t1, t5, \at
    product t2, t6, \at
  .endr
  .irp pointer, a0, t0, t1, t2, a2
    addi \pointer, \pointer, 8
  .endr
  bne a2, a5, 2b
  sw t3, 0(a3)
  sw t4, 4(a3)
  sw t5, 8(a3)
  sw t6, 12(a3)
  addi a3, a3, 16
  sub a2, a2, a1
  mv a0, t2
  bne a3, a4, 1b
  ret

.purgem product
