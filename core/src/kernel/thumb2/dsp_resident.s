// Multiplies a matrix of few columns with SMLAD, two rows at a time, with every feature in a register.
//
// r0 matrix, r1 and up its words, lr output. Pairs of features end at r12. Before them is the head,
// (the first of an odd number of features or else 0, -2^15), whose product with a mean is subtracted.

.set .Lodd, .Lcolumns & 1
.set .Lwords, .Lcolumns / 2
.set .Lhead, 12 - .Lwords
.set .Lboth, 2 * .Lwords + 1 + .Lodd
.set .Lpasses, (.Lrows / 2 + .Lunrolled - 1) / .Lunrolled
.set .Lskipped, .Lpasses * .Lunrolled - .Lrows / 2

.macro load first, last
  ldm r0!, {{r\first-r\last}}
.endm

.macro load_features into, offset
  ldr r\into, [r1, #\offset]
.endm

.macro load_head into
  .if .Lodd
    ldrh r\into, [r1]
    orr r\into, r\into, #0x80000000
  .else
    mov r\into, #0x80000000
  .endif
.endm

.macro start operation, sum, features, word
  \operation r\sum, r\features, r\word
.endm

.macro continue operation, sum, features, word
  \operation r\sum, r\features, r\word, r\sum
.endm

// Adds a row's words from its `first` on to `sum`. Its word 0 is in register `base`.
.macro products sum, base, first
  .set .Lword, \first
  .rept .Lwords - \first
    continue smlad, \sum, %(.Lhead + 1 + .Lword), %(\base + .Lword)
    .set .Lword, .Lword + 1
  .endr
.endm

.macro even_row
  .if .Lodd
    start smusdx, 1, %(.Lhead), 1
    products 1, 2, 0
  .else
    start smuad, 1, %(.Lhead + 1), 1
    products 1, 1, 1
    continue smlsdx, 1, %(.Lhead), %(.Lwords + 1)
  .endif
.endm

.macro pair
  .if .Lboth < .Lhead
    load 1, %(.Lboth)
    even_row
    .if .Lodd
      start smusdx, 2, %(.Lhead), %(.Lwords + 2)
    .else
      start smusd, 2, %(.Lhead), %(.Lwords + 1)
    .endif
    products 2, %(.Lwords + 2 + .Lodd), 0
  .else
    load 1, %(.Lwords + 1)
    even_row
    .if .Lodd
      load 2, %(.Lwords + 2)
      start smusdx, 2, %(.Lhead), 2
    .else
      start smusd, 2, %(.Lhead), %(.Lwords + 1)
      load 3, %(.Lwords + 2)
    .endif
    products 2, 3, 0
  .endif
  .if .Lwide
    str r1, [lr], #4
    str r2, [lr], #4
  .else
    pkhtb r1, r2, r1, asr #16
    str r1, [lr], #4
  .endif
.endm

.if .Lpasses > 1
  movw r3, #((.Lrows / 2) * (4 + 4 * .Lwide)) & 0xffff
  movt r3, #((.Lrows / 2) * (4 + 4 * .Lwide)) >> 16
  add r3, r2
  push {{r3-r11, lr}}
.else
  push {{r4-r11, lr}}
.endif
  mov lr, r2
.set .Lword, 0
.rept .Lwords
  load_features %(.Lhead + 1 + .Lword), %(2 * .Lodd + 4 * .Lword)
  .set .Lword, .Lword + 1
.endr
  load_head %(.Lhead)

.if .Lpasses > 0
  pass_of pair
  .if .Lpasses > 1
    ldr r1, [sp]
    cmp lr, r1
    bne 1b
  .endif
.endif
.if .Lrows & 1
  load 1, %(.Lwords + 1)
  even_row
  .if .Lwide
    str r1, [lr]
  .else
    lsrs r1, #16
    strh r1, [lr]
  .endif
.endif
.if .Lpasses > 1
  add sp, #4
.endif
  pop {{r4-r11, pc}}

.irp name, load, load_features, load_head, start, continue, products, even_row, pair, pass_of
  .purgem \name
.endr
