/* What the mirror kernels share. Each takes the pairs, the weights, the shape, and the mode in
   each slot. */

.set .Lcell_bytes, 4 * ((.Ldims * (.Lmodes + 1) + 1) / 2)
.set .Lpair_bytes, .Lcell_bytes + 4

/* Runs `operation` for each `.Lslot`. `.Lodd` is 1 if it is antisymmetric, and `.Lstarts` if it is
   the first such. Its cells are at `.Lfrom`, and `.Lstep` bytes apart. */
.macro each_slot operation
  .set .Lslot, 0
  .set .Lseen, 0
  .rept .Lmodes
    .if .Lslot == 0
      .set .Lodd, 1 - .Lshares_symmetric
      .set .Lentry, 0
    .else
      .set .Lodd, (.Lslot > .Llast_symmetric) & 1
      .set .Lentry, .Lslot + 1
    .endif
    .if (.Lentry == .Lmodes) && ((.Lmodes & 1) == 0)
      .set .Lfrom, 2 * .Lentry * .Ldims
      .set .Lstep, 2
    .else
      .set .Lfrom, 4 * (.Lentry / 2) * .Ldims + 2 * (.Lentry & 1)
      .set .Lstep, 4
    .endif
    .set .Lstarts, .Lodd * (1 - .Lseen)
    \operation
    .set .Lseen, .Lseen | .Lodd
    .set .Lslot, .Lslot + 1
  .endr
.endm

/* Calls `operation` with each axis, its cell's register, and those of its symmetric and its
   antisymmetric sum, which the kernel has set. */
.macro each_axis operation, argument
  \operation 0, %(.Lcells), %(.Leven_x), %(.Lodd_x), \argument
  \operation 1, %(.Lcells + 1), %(.Leven_y), %(.Lodd_y), \argument
  .if .Ldims == 3
    \operation 2, %(.Lcells + 2), %(.Leven_z), %(.Lodd_z), \argument
  .endif
.endm
