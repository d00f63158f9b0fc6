// Multiplies a tiled matrix, six rows at a time.
//
// A word W is 2^16 b + (a + 2^15), where a and b are cells of rows A and B. One shift gives b, and
// W is multiplied whole, which sums A + 2^16 B + 2^15 (sum of features). The extras come off last.
//
// r0 matrix, r1-r3 words, r4 feature, r5 scratch, r6 output (features within a tile that is not
// stacked), r7 the bias, r8-r12 and lr sums. Frame: output, features, end of the full tiles, end of
// the looped features, stacked features.

.set .Lframe, 16 + 4 * .Lcolumns * .Lstacked
.set .Lpasses, (.Lcolumns - 1) / 8

// Armv6-M has no wide constants, and a literal pool could lie out of reach.
.macro constant into, value
  .if \value > 255
    constant \into, %(\value / 256)
    lsls \into, #8
    adds \into, #(\value & 255)
  .else
    movs \into, #\value
  .endif
.endm

.macro each_pair operation, combine
  .if .Lpairs == 1
    ldm r0!, {{r1}}
  .elseif .Lpairs == 2
    ldm r0!, {{r1, r2}}
  .else
    ldm r0!, {{r1-r3}}
  .endif
  \operation r1, r8, r9, 0, \combine
  .if .Lpairs > 1
    \operation r2, r10, r11, 1, \combine
  .endif
  .if .Lpairs > 2
    \operation r3, r12, lr, 2, \combine
  .endif
.endm

.macro products word, sum_a, sum_b, pair, combine
  asrs r5, \word, #16
  muls r5, r4, r5
  \combine \sum_b, r5
  muls \word, r4, \word
  \combine \sum_a, \word
.endm

.macro columns count, combine
  .rept \count
    .if .Lstacked
      ldr r4, [sp, #16 + 4 * .Lcolumn]
    .else
      ldrh r4, [r6, #2 * .Lcolumn]
      sxth r4, r4
      adds r7, r4
    .endif
    each_pair products, \combine
    .set .Lcolumn, .Lcolumn + 1
  .endr
.endm

.macro finish word, sum_a, sum_b, pair, unused
  asrs r5, \word, #16
  lsls r5, #15
  add r5, \sum_b
  lsls \word, #15
  add \word, \sum_a
  subs \word, r7
  .if .Lwide
    lsls r4, r5, #16
    subs \word, r4
    stm r6!, {{\word, r5}}
  .else
    lsrs \word, #16
    subs \word, r5
    lsrs r5, #16
    strh \word, [r6, #4 * \pair]
    strh r5, [r6, #4 * \pair + 2]
  .endif
.endm

.macro tile pairs
  .set .Lpairs, \pairs
  .set .Lcolumn, 0
  .if .Lstacked
    columns 1, mov
    columns %(.Lcolumns - 1), add
  .else
    str r6, [sp]
    ldr r6, [sp, #4]
    constant r7, 32768
    columns 1, mov
3:  columns 8, add
    adds r6, #16
    ldr r5, [sp, #12]
    cmp r6, r5
    beq 4f
    b 3b
4:  .set .Lcolumn, 1
    columns %((.Lcolumns - 1) & 7), add
    lsls r7, #15
    ldr r6, [sp]
  .endif
  each_pair finish, none
  .if .Lwide == 0
    adds r6, #4 * \pairs
  .endif
.endm

// The last of an odd number of rows is plain. r2 counts up to zero through the bytes of a row.
.macro odd_row_products count
  .rept \count
    ldrsh r3, [r0, r2]
    ldrsh r4, [r1, r2]
    muls r3, r4, r3
    adds r5, r3
    adds r2, #2
  .endr
.endm

  push {{r4-r7, lr}}
  mov r3, r8
  mov r4, r9
  mov r5, r10
  mov r6, r11
  push {{r3-r6}}
  sub sp, #.Lframe
  movs r6, r2
  str r1, [sp, #4]
.if .Lstacked
  constant r7, 32768
  .set .Lcolumn, 0
  .rept .Lcolumns
    ldrh r4, [r1, #2 * .Lcolumn]
    sxth r4, r4
    adds r7, r4
    str r4, [sp, #16 + 4 * .Lcolumn]
    .set .Lcolumn, .Lcolumn + 1
  .endr
  lsls r7, #15
.else
  constant r5, %(16 * .Lpasses)
  adds r5, r1
  str r5, [sp, #12]
.endif

.if .Lrows >= 6
  constant r5, %((.Lrows / 6) * 12 * (.Lcolumns + 1))
  adds r5, r0
  str r5, [sp, #8]
1: tile 3
  ldr r5, [sp, #8]
  cmp r0, r5
  beq 2f
  b 1b
2:
.endif
.if (.Lrows % 6) >= 2
  tile %((.Lrows % 6) / 2)
.endif
.if .Lrows & 1
  ldrh r5, [r0]
  sxth r5, r5
  lsls r5, #15
  constant r2, %(2 * .Lcolumns)
  ldr r1, [sp, #4]
  adds r1, r2
  adds r0, r2
  adds r0, #2
  negs r2, r2
  odd_row_products %(.Lcolumns & 3)
  .if .Lcolumns >= 4
1:  odd_row_products 4
    bne 1b
  .endif
  .if .Lwide
    str r5, [r6]
  .else
    lsrs r5, #16
    strh r5, [r6]
  .endif
.endif

  add sp, #.Lframe
  pop {{r3-r6}}
  mov r8, r3
  mov r9, r4
  mov r10, r5
  mov r11, r6
  pop {{r4-r7, pc}}

.irp name, constant, each_pair, products, columns, finish, tile, odd_row_products
  .purgem \name
.endr
