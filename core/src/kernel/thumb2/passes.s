// The body of a loop that starts at label 1 and runs `item` `.Lunrolled` times a pass. The first
// pass skips the `.Lskipped` items that the passes have too many of.
.macro pass_of item
  .if .Lskipped
    b 2f
  .endif
1:
  .rept .Lskipped
    \item
  .endr
2:
  .rept .Lunrolled - .Lskipped
    \item
  .endr
.endm
