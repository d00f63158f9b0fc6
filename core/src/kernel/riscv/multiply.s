# Multiplies a plain matrix a tile of rows at a time.
#
# a0 matrix, a1 features, a2 output, a3 the end of the outer loop, a4 and a5 cells, t0 a feature,
# t1 the end of the inner loop. From x31 down are the sums, and then the features if resident.

.set .Lstride, 2 * (.Lcolumns + 1)
.set .Lout_bytes, 2 + 2 * .Lwide
.set .Llowest, 32 - .Lfull_height - .Lcolumns * .Lresident
.set .Lframe, 16 * ((31 - .Llowest) / 4) # For x27 down, which are the caller's.

.macro transfer operation, register, offset, base
  \operation x\register, \offset(\base)
.endm

.macro each_saved operation
  .irp register, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
    .if \register >= .Llowest
      transfer \operation, \register, %(4 * (27 - \register)), sp
    .endif
  .endr
.endm

.macro each_row operation, stride, argument
  .set .Lrow, 0
  .rept (.Lheight + \stride - 1) / \stride
    \operation %(.Lrow), %(31 - .Lrow), %(30 - .Lrow), \argument
    .set .Lrow, .Lrow + \stride
  .endr
.endm

.macro load_mean row, sum, next, unused
  lh x\sum, \row * .Lstride(a0)
.endm

.macro scale_mean row, sum, next, unused
  slli x\sum, x\sum, 15
.endm

# Two rows side by side, so that no instruction waits for the one before it.
.macro products row, sum, next, feature
  lh a4, \row * .Lstride + .Lat + 2(a0)
  .if \row + 1 < .Lheight
    lh a5, (\row + 1) * .Lstride + .Lat + 2(a0)
    mul a4, a4, x\feature
    mul a5, a5, x\feature
    add x\sum, x\sum, a4
    add x\next, x\next, a5
  .else
    mul a4, a4, x\feature
    add x\sum, x\sum, a4
  .endif
.endm

.macro columns count
  .set .Lat, 0
  .rept \count
    .if .Lresident
      each_row products, 2, %(.Llowest + .Lat / 2)
    .else
      lh t0, .Lat(a1)
      each_row products, 2, 5
    .endif
    .set .Lat, .Lat + 2
  .endr
.endm

.macro store row, sum, next, unused
  .if .Lwide
    sw x\sum, 4 * \row(a2)
  .else
    srai x\sum, x\sum, 16
    sh x\sum, 2 * \row(a2)
  .endif
.endm

.macro tile height
  .set .Lheight, \height
  each_row load_mean, 1, 0
  each_row scale_mean, 1, 0
  .if .Lunrolled == .Lcolumns
    columns %(.Lcolumns)
  .else
    .set .Llooped, 2 * (.Lcolumns - (.Lcolumns % .Lunrolled))
    addi t1, a1, .Llooped
3:  columns %(.Lunrolled)
    addi a0, a0, 2 * .Lunrolled
    addi a1, a1, 2 * .Lunrolled
    bne a1, t1, 3b
    columns %(.Lcolumns % .Lunrolled)
    addi a0, a0, -.Llooped
    addi a1, a1, -.Llooped
  .endif
  each_row store, 1, 0
.endm

  addi sp, sp, -.Lframe
  each_saved sw
.set .Lat, 0
.rept .Lcolumns * .Lresident
  transfer lh, %(.Llowest + .Lat), %(2 * .Lat), a1
  .set .Lat, .Lat + 1
.endr
.if .Lrows >= .Lfull_height
  li a3, (.Lrows / .Lfull_height) * .Lfull_height * .Lout_bytes
  add a3, a3, a2
1: tile %(.Lfull_height)
  addi a0, a0, .Lfull_height * .Lstride
  addi a2, a2, .Lfull_height * .Lout_bytes
  bne a2, a3, 1b
.endif
.if .Lrows % .Lfull_height
  tile %(.Lrows % .Lfull_height)
.endif
  each_saved lw
  addi sp, sp, .Lframe
  ret

.irp name, transfer, each_saved, each_row, load_mean, scale_mean, products, columns, store, tile
  .purgem \name
.endr
