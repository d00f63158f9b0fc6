// Generates a planar mirrored model of up to seven modes, some of them antisymmetric, with every
// weight in a register and a pair's cells in one load.
//
// r0 pairs, r1-r8 their words, r9-r12 the weights of each word, lr the shape. A product goes to the
// register of the word that it used up, so the sums move: `.Leven` and `.Lodd_sum` say where to.

.set .Lpasses, (.Lpairs + .Lunrolled - 1) / .Lunrolled
.set .Lskipped, .Lpasses * .Lunrolled - .Lpairs

.macro load_mode slot, into
  ldrb r\into, [r3, #\slot]
.endm

.macro load_weight slot, into
  ldrh r\into, [r1, r\into, lsl #1]
.endm

.macro pack slot, into
  .if (\slot > 0) && ((\slot & 1) == 0)
    weights_of %(9 + \slot / 2), \into
  .endif
.endm

.macro weights_of word, upper
  pkhbt r\word, r\word, r\upper, lsl #16
.endm

// A word's lower weight is loaded in place, and its upper one into r5, r6 or r7.
.macro each_weight operation
  .set .Lat, 0
  .rept .Lmodes
    .if (.Lat & 1) || (.Lat == 0)
      \operation %(.Lat), %(9 + (.Lat + 1) / 2)
    .else
      \operation %(.Lat), %(4 + .Lat / 2)
    .endif
    .set .Lat, .Lat + 1
  .endr
.endm

.macro load last
  ldm r0!, {{r1-r\last}}
.endm

.macro instruction multiply, accumulate, into, word, weights, sum
  .if \sum
    \accumulate r\into, r\word, r\weights, r\sum
  .else
    \multiply r\into, r\word, r\weights
  .endif
.endm

.macro product is_odd, multiply, accumulate, into, word, weights
  .if \is_odd
    instruction \multiply, \accumulate, \into, \word, \weights, %(.Lodd_sum)
    .set .Lodd_sum, \into
  .else
    instruction \multiply, \accumulate, \into, \word, \weights, %(.Leven)
    .set .Leven, \into
  .endif
.endm

.macro products
  .set .Lword, 1 + .Lfrom / 4
  .if (.Lstep == 2) && (.Laxis == 0)
    product %(.Lodd), smulbb, smlabb, 8, %(.Lword), %(9 + .Lentry / 2)
  .elseif .Lstep == 2
    product %(.Lodd), smultb, smlatb, %(.Lword), %(.Lword), %(9 + .Lentry / 2)
  .elseif .Lslot & 1
    product %(.Lodd), smuad, smlad, %(.Lword + .Laxis), %(.Lword + .Laxis), %(9 + .Lentry / 2)
  .endif
.endm

// Slot 0 comes last, as its word is also where the symmetric sum starts.
.macro sums axis
  .set .Laxis, \axis
  .set .Leven, 1 + \axis
  .set .Lodd_sum, 0
  each_slot products
  .if .Lshares_symmetric || (.Leven != 1 + \axis)
    product %(1 - .Lshares_symmetric), smulbb, smlabb, %(1 + \axis), %(1 + \axis), 9
  .elseif .Lodd_sum
    product 1, smulbb, smlabb, %(.Lodd_sum), %(1 + \axis), 9
  .else
    product 1, smulbb, smlabb, %(3 + \axis), %(1 + \axis), 9
  .endif
.endm

// With P = (symmetric x, antisymmetric y) and Q = the other two, the points are Q + P and Q - P.
.macro store even_x, odd_x, even_y, odd_y
  pkhtb r\even_x, r\odd_y, r\even_x, asr #16
  pkhtb r\even_y, r\even_y, r\odd_x, asr #16
  sadd16 r\odd_x, r\even_y, r\even_x
  ssub16 r\odd_y, r\even_y, r\even_x
  ldrh r\even_x, [r0], #2
  ldrh r\even_y, [r0], #2
  str r\odd_x, [lr, r\even_x]
  str r\odd_y, [lr, r\even_y]
.endm

.macro pair
  load %(.Lmodes + 1)
  sums 0
  .set .Leven_x, .Leven
  .set .Lodd_x, .Lodd_sum
  sums 1
  store %(.Leven_x), %(.Lodd_x), %(.Leven), %(.Lodd_sum)
.endm

  push {{r4-r11, lr}}
  mov lr, r2
  each_weight load_mode
  each_weight load_weight
  each_weight pack
.if .Lpasses > 1
  movw r1, #(.Lpairs * .Lpair_bytes) & 0xffff
  movt r1, #(.Lpairs * .Lpair_bytes) >> 16
  add r1, r0
  str r1, [sp, #-4]!
.endif
  pass_of pair
.if .Lpasses > 1
  ldr r1, [sp]
  cmp r0, r1
  bne 1b
  add sp, #4
.endif
  pop {{r4-r11, pc}}

.irp name, load_mode, load_weight, pack, weights_of, each_weight, load, instruction, product
  .purgem \name
.endr
.irp name, products, sums, store, pair, each_slot, each_axis, pass_of
  .purgem \name
.endr
