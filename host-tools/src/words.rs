//! Pieces of messages.

/// `3 points`, `1 point`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `shown` items, and how many more there are.
pub(crate) fn first_few(
    items: impl IntoIterator<Item = String>,
    shown: usize,
    separator: &str,
) -> String {
    let mut items = items.into_iter();
    let text = items
        .by_ref()
        .take(shown)
        .collect::<Vec<_>>()
        .join(separator);
    match items.count() {
        0 => text,
        more => format!("{text} and {more} more"),
    }
}

/// The first few of some texts from a file, each [`quoted`].
pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    first_few(items.into_iter().map(|item| quoted(item.as_ref())), 8, ", ")
}

/// At most `letters` of a text, with an ellipsis if there was more.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Text from a file, made short and safe to print in a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 48))
}

/// Whether two names are the same but for letter case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::chars(name).flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// The place of `name` among `names`: of its very spelling, or else of one in other letter case.
pub(crate) fn position_of<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
) -> Option<usize> {
    let exact = names.clone().position(|it| it == name);
    exact.or_else(|| names.position(|it| same_name(it, name)))
}
