// Generates a mirrored model in f32, a pair at a time.
//
// r0 pairs, r2 the shape, r12 pairs left. s0-s5 cells, s6-s11 sums. The first 16 slots' weights are
// from s16, and the others come through s12 from the stack.

.fpu fpv4-sp-d16
.set .Lcells, 0
.set .Leven_x, 6; .set .Leven_y, 7; .set .Leven_z, 8
.set .Lodd_x, 9; .set .Lodd_y, 10; .set .Lodd_z, 11
.if .Lmodes > 16
  .set .Lheld, 16
.else
  .set .Lheld, .Lmodes
.endif

.macro list operation, base, first, last
  \operation \base, {{s\first-s\last}}
.endm

.macro stack operation, last
  \operation {{s16-s\last}}
.endm

.macro load_weight into
  vldr s\into, [r12]
.endm

.macro arithmetic operation, into, left, right
  \operation s\into, s\left, s\right
.endm

.macro gather
  ldrb r12, [r3, #.Lslot]
  add r12, r1, r12, lsl #2
  .if .Lslot < 16
    load_weight %(16 + .Lslot)
  .else
    load_weight 12
    vstr s12, [sp, #4 * (.Lslot - 16)]
  .endif
.endm

.macro copy into, from
  vmov.f32 s\into, s\from
.endm

.macro start axis, cell, even, odd, unused
  copy \even, %(2 * \axis + 1)
  .if .Lantisymmetric == 0
    vmov s\odd, r1
  .endif
.endm

.macro multiply axis, cell, even, odd, weight
  .set .Lat, (.Lentry & 1) + \axis * .Lstep / 2
  .if .Lstarts
    arithmetic vmul.f32, \odd, %(.Lat), \weight
  .else
    arithmetic vmul.f32, %(.Lat), %(.Lat), \weight
  .endif
.endm

.macro accumulate axis, cell, even, odd, unused
  .set .Lat, (.Lentry & 1) + \axis * .Lstep / 2
  .if .Lodd == 0
    arithmetic vadd.f32, \even, \even, %(.Lat)
  .elseif .Lstarts == 0
    arithmetic vadd.f32, \odd, \odd, %(.Lat)
  .endif
.endm

.macro products
  .if (.Lentry & 1) == 0
    list vldmia, r0!, 0, %(.Ldims * .Lstep / 2 - 1)
  .endif
  .if .Lslot == 0
    each_axis start
  .endif
  .if .Lslot < 16
    each_axis multiply, %(16 + .Lslot)
  .else
    vldr s12, [sp, #4 * (.Lslot - 16)]
    each_axis multiply, 12
  .endif
  each_axis accumulate
.endm

// The landmark goes to s0 and up, and its image to s3 and up.
.macro combine axis, cell, even, odd, unused
  arithmetic vadd.f32, \axis, \even, \odd
  .if \axis == 0
    arithmetic vsub.f32, 3, \odd, \even
  .else
    arithmetic vsub.f32, %(3 + \axis), \even, \odd
  .endif
.endm

  push {{lr}}
  stack vpush, %(15 + .Lheld)
  sub sp, #4 * (.Lmodes - .Lheld)
  each_slot gather
  movs r1, #0
  movw r12, #.Lpairs
1:
  each_slot products
  ldrh lr, [r0, #2]
  ldrh r3, [r0], #4
  add r3, r2, r3, lsl #1
  add lr, r2, lr, lsl #1
  each_axis combine
  list vstmia, r3, 0, %(.Ldims - 1)
  list vstmia, lr, 3, %(.Ldims + 2)
  subs r12, r12, #1
  bne 1b
  add sp, #4 * (.Lmodes - .Lheld)
  stack vpop, %(15 + .Lheld)
  pop {{pc}}

.irp name, list, stack, load_weight, arithmetic, gather, copy, start, multiply, accumulate
  .purgem \name
.endr
.irp name, products, combine, each_slot, each_axis
  .purgem \name
.endr
