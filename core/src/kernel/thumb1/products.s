// Multiplies rows by a vector, four rows and four columns at a time.
//
// r0-r3 the rows' ends, r4 the vector's end, r5 counts up to zero through their bytes, r6 the
// vector's cell, r7 a row's, r8-r11 sums, r12 four lengths, lr minus one. Frame: the output.

.macro product row, sum, combine
  ldrsh r7, [\row, r5]
  muls r7, r6, r7
  \combine \sum, r7
.endm

.macro column combine
  ldrsh r6, [r4, r5]
  product r0, r8, \combine
  product r1, r9, \combine
  product r2, r10, \combine
  product r3, r11, \combine
  adds r5, #2
.endm

  push {{r4-r7, lr}}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {{r3-r7}}
  adds r4, r2, r1
  adds r0, r1
  negs r3, r1
  mov lr, r3
  lsls r3, r1, #2
  mov r12, r3
  movs r3, r1
  adds r1, r0, r3
  adds r2, r1, r3
  adds r3, r2, r3
1:
  mov r5, lr
  column mov
  b 3f
2:
  column add
3:
  .rept 3
    column add
  .endr
  bne 2b
  ldr r5, [sp]
  mov r6, r8
  mov r7, r9
  stm r5!, {{r6, r7}}
  mov r6, r10
  mov r7, r11
  stm r5!, {{r6, r7}}
  str r5, [sp]
  .irp row, r0, r1, r2, r3
    add \row, r12
  .endr
  ldr r6, [sp, #40]
  cmp r5, r6
  beq 4f
  b 1b
4:
  pop {{r3-r7}}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {{r4-r7, pc}}

.purgem product
.purgem column
