// Places a root and then its polar links in f32, with the operations of `Real::sine_cosine`, ordered
// so that few wait for the one before.
//
// r0 sums, r1 steps, r2 points, r4 links left. s5 is 1/pi, s6 the rounder, s7-s10 the sine's
// polynomial, s11-s15 the cosine's. Sums and steps are both eight bytes a point.

.fpu fpv4-sp-d16
  push {{r4-r6, lr}}
  ldrh r3, [r1]
  vldmia r0!, {{s0, s1}}
  add r3, r2, r3, lsl #3
  movw r4, #.Llinks
  vstmia r3, {{s0, s1}}
.if .Llinks
  movw r3, #:lower16:{constants}
  movt r3, #:upper16:{constants}
  vldmia r3, {{s5-s15}}
1:
  vldr s0, [r0, #4]
  ldr r5, [r0], #8              // The radius.
  ldrh r3, [r1, #8]             // The point.
  ldrh r6, [r1, #12]            // The centre.
  vmul.f32 s0, s0, s5
  adds r1, #8
  vadd.f32 s1, s0, s6
  add r3, r2, r3, lsl #3
  vsub.f32 s2, s1, s6
  vmov lr, s1
  vsub.f32 s0, s0, s2
  eor r5, r5, lr, lsl #31       // An odd number of half turns negates the radius.
  vmul.f32 s1, s0, s0
  add r6, r2, r6, lsl #3
  vmul.f32 s2, s1, s15
  vmul.f32 s3, s1, s10
  vadd.f32 s2, s2, s14
  vadd.f32 s3, s3, s9
  vmul.f32 s2, s2, s1
  vmul.f32 s3, s3, s1
  vadd.f32 s2, s2, s13
  vadd.f32 s3, s3, s8
  vmul.f32 s2, s2, s1
  vmul.f32 s3, s3, s1
  vadd.f32 s2, s2, s12
  vadd.f32 s3, s3, s7
  vmul.f32 s2, s2, s1
  vmul.f32 s3, s3, s0
  vadd.f32 s2, s2, s11
  vmov s4, r5
  vmul.f32 s2, s2, s4
  vmul.f32 s3, s3, s4
  vldmia r6, {{s0, s1}}
  vadd.f32 s0, s0, s2
  vadd.f32 s1, s1, s3
  subs r4, #1
  vstmia r3, {{s0, s1}}
  bne 1b
.endif
  pop {{r4-r6, pc}}
