//! Users' text and large numbers, made fit for a one-line message.

const QUOTED_CHARS: usize = 60;
const LONGEST_WHOLE_NUMBER: usize = 39;

/// `text` in backticks, cut short, with all that a terminal would hide or obey escaped.
pub fn quoted<T: AsRef<[u8]>>(text: T) -> String {
    let mut pieces = text.as_ref().utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}"));
        chunk.valid().chars().map(printable).chain(invalid)
    });
    let shown: String = pieces.by_ref().take(QUOTED_CHARS).collect();
    let cut = if pieces.next().is_some() { "..." } else { "" };
    format!("`{shown}{cut}`")
}

fn printable(character: char) -> String {
    match character {
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    }
}

/// A decimal number with its thousands marked, or its first digits if it is too long to read.
pub fn readable<T: ToString>(number: T) -> String {
    let digits = number.to_string();
    if digits.len() > LONGEST_WHOLE_NUMBER {
        let exponent = digits.len() - 1;
        return format!("about {}.{} x 10^{exponent}", &digits[..1], &digits[1..3]);
    }
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && index % 3 == digits.len() % 3 {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_shows_what_a_terminal_would_hide() {
        assert_eq!(quoted(b"\x1b[2J\xff\0"), r"`\u{1b}[2J\xff\0`");
        assert_eq!(quoted("it's Σ\u{202e}\n"), r"`it's Σ\u{202e}\n`");
        assert_eq!(quoted("x".repeat(61)), format!("`{}...`", "x".repeat(60)));
    }

    #[test]
    fn numbers_are_grouped_or_rounded_down() {
        assert_eq!(readable(999), "999");
        assert_eq!(readable(1234567), "1,234,567");
        assert_eq!(readable("1239".repeat(10)), "about 1.23 x 10^39");
    }
}
