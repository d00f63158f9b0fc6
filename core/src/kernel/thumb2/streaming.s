// Multiplies a matrix a tile of rows at a time, with their sums in registers. A step takes one
// feature, or two with the DSP extension. Loads come in runs, where all but the first take a cycle.
//
// r0 matrix, r1 and up the sums and then cells, r12 features unless stacked, lr a step's features.
// Frame: output, end of the outer loop, end of the inner loop, stacked features.

.set .Lstride, 2 * (.Lcolumns + 1)
.set .Lgroup, .Ltiles * .Lfull_height
.set .Lstep_bytes, 2 + 2 * .Ldsp
.set .Lout_bytes, 2 + 2 * .Lwide
.if .Ldsp && ((.Lcolumns & 1) == 0)
  .set .Llead, 0 // Features that go with the mean, before the first step.
.else
  .set .Llead, 1
.endif
.set .Lsteps, (.Lcolumns - .Llead) / (1 + .Ldsp)
.set .Lframe, 16 + 4 * ((.Lcolumns + 1) / 2) * .Lstacked

.macro constant into, value
  movw \into, #\value & 0xffff
  movt \into, #\value >> 16
.endm

.macro transfer operation, cell, base, offset
  \operation r\cell, [\base, #\offset]
.endm

.macro load_cell cell, row, offset
  .if .Ldsp
    ldr r\cell, [r0, #(.Lfirst + \row) * .Lstride + \offset]
  .else
    ldrsh r\cell, [r0, #(.Lfirst + \row) * .Lstride + \offset]
  .endif
.endm

.macro load_features operation, offset
  .if .Lstacked
    \operation lr, [sp, #16 - 2 * .Llead + \offset]
  .else
    \operation lr, [r12, #\offset]
  .endif
.endm

.macro start operation, sum, cell
  \operation r\sum, lr, r\cell
.endm

.macro add_product sum, cell
  .if .Ldsp
    smlad r\sum, lr, r\cell, r\sum
  .else
    mla r\sum, lr, r\cell, r\sum
  .endif
.endm

.macro add_mean sum, cell
  add r\sum, r\sum, r\cell, lsl #15
.endm

// Applies `operation` to each row's sum and its cell at `offset`, or `skew` bytes on in odd rows.
.macro sweep operation, offset, skew
  .set .Lspare, 11 + .Lstacked - .Lheight
  .set .Lrow, 0
  .rept .Lheight
    .if (.Lrow % .Lspare) == 0
      .set .Lnext, .Lrow
      .rept .Lspare
        .if .Lnext < .Lheight
          load_cell %(.Lheight + 1 + .Lnext - .Lrow), %(.Lnext), %(\offset + \skew * (.Lnext & 1))
        .endif
        .set .Lnext, .Lnext + 1
      .endr
    .endif
    \operation %(.Lrow + 1), %(.Lheight + 1 + (.Lrow % .Lspare))
    .set .Lrow, .Lrow + 1
  .endr
.endm

.macro steps count
  .set .Lat, 0
  .rept \count
    .if .Ldsp
      load_features ldr, %(2 * .Llead + .Lat)
    .else
      load_features ldrsh, %(2 + .Lat)
    .endif
    sweep add_product, %(4 * .Llead + .Lat), %(2 - 2 * .Llead)
    .set .Lat, .Lat + .Lstep_bytes
  .endr
.endm

.macro each_row operation, stride
  .set .Lrow, 0
  .rept (.Lheight + \stride - 1) / \stride
    \operation %(.Lrow), %(.Lrow + 1), %(.Lrow + 2)
    .set .Lrow, .Lrow + \stride
  .endr
.endm

.macro load_first row, sum, next
  .if .Llead
    load_cell \sum, \row, %(2 - 2 * .Ldsp)
  .else
    load_cell \sum, \row, %(2 * .Lcolumns)
  .endif
.endm

// With the DSP extension, lr is (a feature or 0, -2^15), and its product with a mean is subtracted.
.macro start_sum row, sum, next
  .if .Ldsp == 0
    start mul, \sum, \sum
  .else
    .if .Llead == 0
      start smusd, \next, \sum
    .endif
    start smusdx, \sum, \sum
  .endif
.endm

// lr is the output.
.macro store row, sum, next
  .if .Lwide
    str r\sum, [lr, #4 * (.Lfirst + \row)]
  .elseif \sum == .Lheight
    lsr r\sum, r\sum, #16
    strh r\sum, [lr, #2 * (.Lfirst + \row)]
  .else
    .if .Ldsp
      pkhtb r\next, r\next, r\sum, asr #16
    .else
      lsr r\sum, r\sum, #16
      bfi r\next, r\sum, #0, #16
    .endif
    str r\next, [lr, #2 * (.Lfirst + \row)]
  .endif
.endm

// Rows from `first` after r0 and the output. If `looping`, leaves the outer loop's end in r11.
.macro tile first, height, looping
  .set .Lfirst, \first
  .set .Lheight, \height
  .if .Ldsp == 0
    load_features ldrsh, 0
  .elseif .Llead
    load_features ldrh, 0
  .endif
  each_row load_first, %(2 - .Llead)
  .if .Ldsp && .Llead
    orr lr, lr, #0x80000000
  .elseif .Ldsp
    mov lr, #0x80000000
  .endif
  each_row start_sum, %(2 - .Llead)
  .if .Ldsp == 0
    sweep add_mean, 0, 0
  .endif
  .if .Lunrolled == .Lsteps
    steps %(.Lsteps)
  .else
3:  steps %(.Lunrolled)
    ldr lr, [sp, #8]
    add r0, r0, #.Lunrolled * .Lstep_bytes
    add r12, r12, #.Lunrolled * .Lstep_bytes
    cmp r12, lr
    bne 3b
    steps %(.Lsteps % .Lunrolled)
    sub r0, r0, #.Llooped
    sub r12, r12, #.Llooped
  .endif
  ldr lr, [sp]
  .if \looping
    ldr r11, [sp, #4]
  .endif
  each_row store, %(2 - .Lwide)
.endm

.macro tiles rows, looping
  .set .Lleft, \rows
  .rept (\rows + .Lfull_height - 1) / .Lfull_height
    .if .Lleft > .Lfull_height
      tile %(\rows - .Lleft), %(.Lfull_height), 0
    .else
      tile %(\rows - .Lleft), %(.Lleft), \looping
    .endif
    .set .Lleft, .Lleft - .Lfull_height
  .endr
.endm

.macro each_feature_word operation, base, offset
  .set .Lword, 0
  .rept (.Lcolumns - .Llead) / 2
    transfer \operation, %(3 + .Lword), \base, %(\offset + 4 * .Lword)
    .set .Lword, .Lword + 1
  .endr
.endm

  push {{r4-r11, lr}}
  sub sp, #.Lframe
  str r2, [sp]
.if .Lstacked
  each_feature_word ldr, r1, %(2 * .Llead)
  .if .Llead
    ldrh r2, [r1]
    strh r2, [sp, #14]
  .endif
  each_feature_word str, sp, 16
  .if (.Lcolumns - .Llead) & 1
    ldrh r2, [r1, #2 * .Lcolumns - 2]
    strh r2, [sp, #12 + 2 * .Lcolumns]
  .endif
.else
  mov r12, r1
  .if .Lunrolled != .Lsteps
    .set .Llooped, (.Lsteps - (.Lsteps % .Lunrolled)) * .Lstep_bytes
    add r1, r1, #.Llooped
    str r1, [sp, #8]
  .endif
.endif

.if .Lrows == .Lgroup
  tiles %(.Lgroup), 0
.elseif .Lrows > .Lgroup
  constant r1, %((.Lrows / .Lgroup) * .Lgroup * .Lstride)
  add r1, r0
  str r1, [sp, #4]
1: tiles %(.Lgroup), 1
  add lr, lr, #.Lgroup * .Lout_bytes
  str lr, [sp]
  add r0, r0, #.Lgroup * .Lstride
  cmp r0, r11
  bne 1b
.endif
  tiles %(.Lrows % .Lgroup), 0
  add sp, #.Lframe
  pop {{r4-r11, pc}}

.irp name, constant, transfer, load_cell, load_features, start, add_product, add_mean, sweep
  .purgem \name
.endr
.irp name, steps, each_row, load_first, start_sum, store, tile, tiles, each_feature_word
  .purgem \name
.endr
