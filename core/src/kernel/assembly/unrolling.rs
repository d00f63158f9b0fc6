//! How far the templates unroll, which keeps a kernel's code under 1.5 KB.

/// The rows that have code of their own, in a loop over `group` at a time and after it.
pub const fn written_rows(rows: usize, group: usize) -> usize {
    if rows < group {
        rows
    } else {
        group + rows % group
    }
}

/// The longest loop over `steps` that has at most `room` of them written out, with those after it.
pub const fn longest_loop(steps: usize, room: usize) -> usize {
    let mut length = steps;
    while length > 1 && length + steps % length > room {
        length -= 1;
    }
    length
}

/// The tallest tile of at most `most` rows that immediate offsets up to `reach` can span.
pub const fn tallest_tile(rows: usize, columns: usize, most: usize, reach: usize) -> usize {
    let mut height = if rows < most { rows } else { most };
    while height > 1 && height * 2 * (columns + 1) > reach {
        height = if height > 2 { (height - 1) & !1 } else { 1 };
    }
    if height == 0 { 1 } else { height }
}

/// The length of a loop that takes `count` items in the fewest passes of at most `limit`.
#[cfg(kernel = "thumb2")]
pub const fn even_share(count: usize, limit: usize) -> usize {
    if count == 0 {
        return 1;
    }
    count.div_ceil(count.div_ceil(limit))
}
