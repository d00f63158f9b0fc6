// Multiplies rows by a vector, four rows and four columns at a time.
//
// r0 and r4 the first and third rows, r1 their length, r2 the vector, r3 its end, r5-r8 sums,
// r9 its cells, r10-r12 and lr the rows'. Frame: the output.

.macro columns load, multiply, bytes
  \load r10, [r0, r1]
  \load r11, [r4, r1]
  \load r12, [r0], #\bytes
  \load lr, [r4], #\bytes
  \load r9, [r2], #\bytes
  \multiply r6, r9, r10, r6
  \multiply r8, r9, r11, r8
  \multiply r5, r9, r12, r5
  \multiply r7, r9, lr, r7
.endm

.macro four_columns
  .if .Ldsp
    .rept 2
      columns ldr, smlad, 4
    .endr
  .else
    .rept 4
      columns ldrsh, mla, 2
    .endr
  .endif
.endm

  push {{r3-r11, lr}}
  adds r3, r2, r1
1:
  add r4, r0, r1, lsl #1
  movs r5, #0
  movs r6, #0
  movs r7, #0
  ands r8, r1, #8
  beq 2f
  mov r8, r7
  four_columns
  cmp r2, r3
  beq 3f
2:
  four_columns
  four_columns
  cmp r2, r3
  bne 2b
3:
  ldr r11, [sp]
  ldr r12, [sp, #40]
  stm r11!, {{r5-r8}}
  str r11, [sp]
  subs r2, r1
  adds r0, r4, r1
  cmp r11, r12
  bne 1b
  pop {{r3-r11, pc}}

.purgem columns
.purgem four_columns
