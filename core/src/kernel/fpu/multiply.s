// Multiplies a plain f32 matrix a tile of rows at a time. Separate multiplies and additions take
// two cycles where the fused form takes three, and round as the portable kernel does.
//
// r0 matrix, r1 features, r2 output, r3 a row, r4 the stride, r5 passes left, r12 tiles left. s0 and
// up are the sums, then a row's last product, then cells up to s15. Features are from s16.

.fpu fpv4-sp-d16
.set .Lstride, 4 * (.Lcolumns + 1)
.if .Lresident
  .set .Lheld, .Lcolumns
.else
  .set .Lheld, 8
.endif

.macro constant into, value
  movw \into, #\value & 0xffff
  movt \into, #\value >> 16
.endm

// Cells of this row. Unless the features are resident, r3 then moves down to the next row.
.macro load first, last
  .if .Lresident
    vldmia r0!, {{s\first-s\last}}
  .else
    vldmia r3, {{s\first-s\last}}
    add r3, r4
  .endif
.endm

.macro load_features last
  vldmia r1!, {{s16-s\last}}
.endm

.macro store last
  vstmia r2!, {{s0-s\last}}
.endm

.macro stack operation, last
  \operation {{s16-s\last}}
.endm

.macro arithmetic operation, into, left, right
  \operation s\into, s\left, s\right
.endm

// A result cannot be read by the next instruction without a stall, so the last addition of a run
// waits until after the next load.
.macro settle
  .if .Lwaiting >= 0
    arithmetic vadd.f32, %(.Lwaiting), %(.Lwaiting), %(.Lheight)
  .endif
  .set .Lwaiting, -1
.endm

// Loads `mean` (0 or 1) and `count` coefficients, and adds their products to `sum`.
.macro run sum, mean, count, feature
  .set .Lcell, .Lheight + 1 + \mean
  load %(.Lheight + 1), %(.Lcell + \count - 1)
  settle
  .set .Lso_far, \sum
  .if \mean
    .set .Lso_far, .Lheight + 1
  .endif
  arithmetic vmul.f32, %(.Lcell), %(.Lcell), \feature
  .if \count == 1
    arithmetic vadd.f32, \sum, %(.Lso_far), %(.Lcell)
  .else
    .set .Lat, 1
    .rept \count - 1
      .if .Lat < \count - 1
        arithmetic vmul.f32, %(.Lcell + .Lat), %(.Lcell + .Lat), %(\feature + .Lat)
      .else
        arithmetic vmul.f32, %(.Lheight), %(.Lcell + .Lat), %(\feature + .Lat)
      .endif
      arithmetic vadd.f32, \sum, %(.Lso_far), %(.Lcell + .Lat - 1)
      .set .Lso_far, \sum
      .set .Lat, .Lat + 1
    .endr
    .set .Lwaiting, \sum
  .endif
.endm

.macro resident_row sum, unused
  .set .Ldone, 0
  .set .Lmean, 1
  .rept 3
    .set .Lcount, 15 - .Lheight - .Lmean
    .if .Lcount > .Lcolumns - .Ldone
      .set .Lcount, .Lcolumns - .Ldone
    .endif
    .if .Lcount > 0
      run \sum, %(.Lmean), %(.Lcount), %(16 + .Ldone)
    .endif
    .set .Ldone, .Ldone + .Lcount
    .set .Lmean, 0
  .endr
.endm

.macro each_row operation, count
  .set .Lrow, 0
  .rept .Lheight
    \operation %(.Lrow), \count
    .set .Lrow, .Lrow + 1
  .endr
.endm

.macro load_mean sum, unused
  load \sum, \sum
.endm

.macro streamed_row sum, count
  run \sum, 0, \count, 16
.endm

// The next `count` columns of every row.
.macro pass count
  mov r3, r0
  load_features %(15 + \count)
  each_row streamed_row, \count
  adds r0, #4 * \count
  settle
.endm

.macro tile height
  .set .Lheight, \height
  .set .Lwaiting, -1
  .if .Lresident
    each_row resident_row, 0
    settle
  .else
    mov r3, r0
    adds r0, #4
    each_row load_mean, 0
    push {{r1, r3}}
    constant r5, %(.Lcolumns / 8)
3:  pass 8
    subs r5, #1
    bne 3b
    .if .Lcolumns & 7
      pass %(.Lcolumns & 7)
    .endif
    pop {{r1, r3}}
    mov r0, r3
  .endif
  store %(\height - 1)
.endm

  stack vpush, %(15 + .Lheld)
.if .Lresident
  load_features %(15 + .Lheld)
.else
  push {{r4, r5}}
  constant r4, %(.Lstride)
.endif
.if .Lrows >= .Lfull_height
  constant r12, %(.Lrows / .Lfull_height)
1: tile %(.Lfull_height)
  subs r12, r12, #1
  bne 1b
.endif
.if .Lrows % .Lfull_height
  tile %(.Lrows % .Lfull_height)
.endif
.if .Lresident == 0
  pop {{r4, r5}}
.endif
  stack vpop, %(15 + .Lheld)
  bx lr

.irp name, constant, load, load_features, store, stack, arithmetic, settle, run, resident_row
  .purgem \name
.endr
.irp name, each_row, load_mean, streamed_row, pass, tile
  .purgem \name
.endr
