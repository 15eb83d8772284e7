//! Whole commands, timed from start to exit. Name some of the parts in `main` to run only those.
//! `TUTELAGE` may name another build to time, and `BESIDE` one for `sweeps` to race against.

mod campaigns;
mod measure;
mod scaling;
mod studies;

fn main() {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let parts: [(&str, fn()); 12] = [
        ("quick", studies::quick),
        ("sweeps", studies::sweeps),
        ("tune", studies::tune),
        ("party-targets", campaigns::party_targets),
        ("hard", studies::hard),
        ("campaign", campaigns::campaign),
        ("downtime", campaigns::downtime),
        ("workbook", campaigns::workbook),
        ("roster", scaling::roster),
        ("threads", scaling::threads),
        ("scale", scaling::scale),
        ("growth", scaling::growth),
    ];
    for (name, part) in parts {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            part();
        }
    }
}
