// Places a root and then its polar links, from integer sums.
//
// r0 sums, r1 steps, r2 points, r3 the shift of an angle, r12 sines, lr a half for rounding or scratch,
// r10 the end of the loop. Sums and steps are both eight bytes a point.

.set .Lpasses, (.Llinks + .Lunrolled - 1) / .Lunrolled
.set .Lskipped, .Lpasses * .Lunrolled - .Llinks

.macro link
  ldr r5, [r0, #.Lat + 4]       // The angle's sum.
  ldrh r6, [r1, #.Lat + 4]      // The centre.
  ldrh r9, [r1, #.Lat]          // The point.
  .if .Ldsp
    ldr r4, [r0, #.Lat]         // The radius, in the upper half.
  .else
    ldrsh r4, [r0, #.Lat + 2]
  .endif
  lsls r5, r3
  lsrs r7, r5, #24
  add r7, r12, r7, lsl #2
  ubfx r5, r5, #9, #15
  ldr r6, [r2, r6, lsl #2]
  ldr r8, [r7, #256]
  .if .Ldsp
    ldr r7, [r7]
    smlabb r8, r8, r5, r8
    smlabb r7, r7, r5, r7
    smlatt r8, r8, r4, lr
    smlatt r7, r7, r4, lr
    lsls r7, #1
    pkhtb r7, r7, r8, asr #15
    sadd16 r8, r7, r6
  .else
    ldrsh r11, [r7, #256]
    ldrsh lr, [r7]
    ldr r7, [r7]
    mla r8, r11, r5, r8
    mla r7, lr, r5, r7
    asr r8, r8, #16
    asrs r7, #16
    mul r8, r8, r4
    muls r7, r4, r7
    add r8, r8, #1 << 14
    add r7, r7, #1 << 14
    add r8, r6, r8, asr #15
    lsrs r6, #16
    add r7, r6, r7, asr #15
    bfi r8, r7, #16, #16
  .endif
  str r8, [r2, r9, lsl #2]
  .set .Lat, .Lat + 8
.endm

  movw r12, #:lower16:{sines}
  movt r12, #:upper16:{sines}
  push {{r4-r11, lr}}
  ldrh r6, [r1]
  ldr r4, [r0]
  ldr r5, [r0, #4]
  lsrs r4, #16
  bfi r5, r4, #0, #16
  str r5, [r2, r6, lsl #2]
.if .Ldsp
  mov lr, #1 << 14
.endif
.if .Lpasses > 1
  movw r10, #.Llinks
  add r10, r0, r10, lsl #3
.endif
.if .Lskipped
  subs r0, #8 * .Lskipped
  subs r1, #8 * .Lskipped
.endif
.set .Lat, 8
.if .Lpasses > 0
  pass_of link
.endif
.if .Lpasses > 1
  adds r0, #8 * .Lunrolled
  adds r1, #8 * .Lunrolled
  cmp r0, r10
  bne 1b
.endif
  pop {{r4-r11, pc}}

.purgem link
.purgem pass_of
