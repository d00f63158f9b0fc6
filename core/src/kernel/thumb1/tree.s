// Places a root and then its polar links, from integer sums.
//
// r0 sums, r1 steps, r8 the shift of an angle, r12 points, lr sines, r9 a half for rounding, r10 the
// end of the loop. Sums and steps are both eight bytes a point.

.macro address into, offset
  ldrh \into, [r1, #\offset]
  lsls \into, #2
  add \into, r12
.endm

// r2 radius, r3 the fraction of a step, r5 the centre, r6 the point.
.macro coordinate offset, entry
  sxth r7, \entry
  muls r7, r3, r7
  adds r7, \entry
  asrs r7, #16
  muls r7, r2, r7
  add r7, r9
  asrs r7, #15
  ldrh \entry, [r5, #\offset]
  adds r7, \entry
  strh r7, [r6, #\offset]
.endm

  push {{r4-r7, lr}}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {{r4-r7}}
  mov r12, r2
  mov r8, r3
  address r6, 0
  ldm r0!, {{r2, r3}}
  lsrs r2, #16
  lsrs r3, #16
  strh r2, [r6]
  strh r3, [r6, #2]
.if .Llinks
  adr r4, 2f
  ldm r4, {{r2, r3, r4}}
  mov lr, r2
  mov r9, r3
  adds r4, r0
  mov r10, r4
1:
  adds r1, #8
  address r5, 4
  address r6, 0
  ldm r0!, {{r2, r3}}
  asrs r2, #16
  mov r4, r8
  lsls r3, r4
  lsrs r4, r3, #24
  lsls r4, #2
  add r4, lr
  lsls r3, #8
  lsrs r3, #17
  ldr r7, [r4]
  mov r11, r7
  adds r4, #252
  ldr r4, [r4, #4]
  coordinate 0, r4
  mov r4, r11
  coordinate 2, r4
  cmp r0, r10
  bne 1b
.endif
  pop {{r4-r7}}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {{r4-r7, pc}}
  .balign 4
2: .word {sines}, 1 << 14, 8 * .Llinks

.purgem address
.purgem coordinate
