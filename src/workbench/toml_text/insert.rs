//! Where a new key goes, and how it is written there.

use super::layout::{Address, Layout, Pair, TableForm};
use super::lines::Lines;
use crate::input::tree;
use crate::workbench::path::PathStep;

/// Tables that read best in braces. The others that a dotted key needs stay dotted.
pub const IN_BRACES: [&str; 4] = ["where", "minus", "against", "columns"];

/// Writes a key that the text lacks, in the innermost table that could hold it. There it follows the
/// last key that is most like it. Returns false if the `address` leads through a row that is not there.
pub fn insert_key(lines: &mut Lines, layout: &Layout, address: &Address, value: &str) -> bool {
    let holders = (0..layout.tables.len()).filter(|&table| {
        let outer = &layout.tables[table].address;
        outer.len() < address.len() && address.starts_with(outer)
    });
    let position = holders.max_by_key(|&table| layout.tables[table].address.len());
    let position = position.unwrap_or(0);
    let table = &layout.tables[position];
    let mut keys = Vec::new();
    for step in &address[table.address.len()..] {
        match step {
            PathStep::Key(key) => keys.push(key.as_str()),
            PathStep::Index(_) => return false,
        }
    }

    let shared_keys = |pair: &Pair| {
        let steps = pair.address.iter().zip(address).skip(table.address.len());
        steps.take_while(|(theirs, ours)| theirs == ours).count()
    };
    let neighbour = layout
        .pairs_in(position)
        .max_by_key(|pair| shared_keys(pair));
    // What the key shares with its neighbour is spelt as the neighbour spells it.
    let mut pair = String::new();
    let mut shared = neighbour.map_or(0, shared_keys);
    match neighbour {
        Some(neighbour) if (1..neighbour.key_parts.len()).contains(&shared) => {
            pair += &lines.text[neighbour.whole.span.start..neighbour.key_parts[shared].start];
        }
        _ => shared = 0,
    }
    pair += &written(&keys[shared..], value);

    match (table.form, neighbour) {
        (TableForm::Braces, None) => {
            let start = table.span.start + 1;
            let is_shut = start + 1 == table.span.end;
            lines.insert(start, &format!(" {pair}{}", if is_shut { " " } else { "" }));
        }
        (TableForm::Braces, Some(neighbour)) => lines.insert_item_after(&neighbour.whole, &pair),
        (_, Some(neighbour)) => lines.insert_line(&neighbour.whole.span, &pair),
        (TableForm::Top, None) => insert_first_key(lines, layout, &pair),
        (_, None) => lines.insert_line(&table.span, &pair),
    }
    true
}

/// `a.b = 1`, or `where = { b = 1 }`.
fn written(keys: &[&str], value: &str) -> String {
    let outer = &keys[..keys.len() - 1];
    match outer.iter().position(|key| IN_BRACES.contains(key)) {
        Some(braced) => {
            let (outer, inner) = keys.split_at(braced + 1);
            format!(
                "{} = {{ {} }}",
                tree::key(&outer.join(".")),
                written(inner, value)
            )
        }
        None => format!("{} = {value}", tree::key(&keys.join("."))),
    }
}

/// Below the comments that open the text, and above its first heading with any that stand on that.
fn insert_first_key(lines: &mut Lines, layout: &Layout, pair: &str) {
    let Some(heading) = layout.tables.get(1) else {
        let is_line_open = !lines.text.is_empty() && !lines.text.ends_with('\n');
        let gap = if is_line_open { "\n" } else { "" };
        return lines.insert(lines.text.len(), &format!("{gap}{pair}\n"));
    };
    let mut start = lines.line_start(heading.span.start);
    while let Some(above) = lines.text[..start].lines().last()
        && above.trim_start().starts_with('#')
    {
        start = lines.line_start(start - 1);
    }
    lines.insert(start, &format!("{pair}\n\n"));
}
