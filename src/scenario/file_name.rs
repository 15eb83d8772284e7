//! A user's name for something, made fit to name a file on any system.

const MOST_BYTES: usize = 100;

pub fn safe(name: &str) -> String {
    let name =
        crate::words::printable(name).replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
    let name = name[..name.floor_char_boundary(MOST_BYTES)].trim_matches(['.', '-', ' ']);
    // Windows keeps these for devices, whatever follows the dot.
    let first = name.split('.').next().unwrap_or(name).to_lowercase();
    let device = matches!(
        first.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    if name.is_empty() || device {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::safe;

    #[test]
    fn names_stay_inside_the_folder_and_otherwise_as_typed() {
        assert_eq!(
            ["../x", "/etc/a", "Zoë's plan", "NUL", ".."].map(safe),
            ["x", "etc-a", "Zoë's plan", "_NUL", "_"]
        );
    }
}
