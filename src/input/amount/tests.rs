use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// The chances of an award, as so many rolls out of `rolls`.
fn ways(award: &str, rolls: u32) -> Vec<(u32, u32)> {
    let chances = Amount::award(award).unwrap().chances();
    chances
        .iter()
        .map(|&(amount, chance)| (amount, (chance * f64::from(rolls)).round() as u32))
        .collect()
}

/// What the error for `text` offers in its place.
fn offers(read: fn(&str) -> Result<Amount>, text: &str) -> Vec<String> {
    let message = read(text).unwrap_err().to_string();
    let (_, advice) = message.split_once("is ambiguous").expect(&message);
    let offers: Vec<String> = advice
        .split('"')
        .skip(1)
        .step_by(2)
        .map(From::from)
        .collect();
    for offer in &offers {
        assert!(offer.split("..").all(|end| read(end).is_ok()), "{offer}");
    }
    offers
}

#[test]
fn awards_read_as_role_players_write_them() {
    for (typed, printed) in [
        ("W6", "1d6"),
        ("2W6", "2d6"),
        ("2 d 6 + 1", "2d6+1"),
        ("d%", "1d100"),
        ("1d66", "1d66"),
        ("1+1d4", "1d4+1"),
        ("2d6+1d4", "2d6+1d4"),
        ("1d6 − 1d4", "1d6-1d4"),
        ("5-d4", "5-1d4"),
        ("4d6kh3", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("3d6dh", "3d6kl2"),
        ("2d20KL", "2d20kl1"),
        ("2d6kh2", "2d6"),
        ("2d4khx2", "2d4kh1x2"),
        ("1d4*2", "1d4x2"),
        ("2 × d4", "1d4x2"),
        ("(1d4+1)x10", "1d4x10+10"),
        ("9-(1d4-1)", "10-1d4"),
    ] {
        assert_eq!(Amount::award(typed).unwrap().to_string(), printed);
    }
}

#[test]
fn downtimes_read_as_role_players_write_them() {
    for (typed, printed) in [
        ("30d", "1 month"),
        ("1d", "1 day"),
        ("2w", "2 weeks"),
        ("0", "0 days"),
        ("0w", "0 days"),
        ("1d6d", "1d6 days"),
        ("2W6 days", "2d6 days"),
        ("W6w", "1d6 weeks"),
        ("1d6x10 days", "1d6x10 days"),
        ("4d6dl days", "4d6kh3 days"),
        ("1 week + 1d6 days", "1d6+7 days"),
        ("1d4 weeks + 3 days", "1d4x7+3 days"),
        ("1d6 fortnights", "1d6 fortnights"),
        ("1 week 3 days", "10 days"),
        ("1 week and 3 days", "10 days"),
        ("1w 3d", "10 days"),
        ("1w3d", "10 days"),
        ("1.5 weeks", "10 days"),
        ("a week", "1 week"),
        ("a fortnight", "2 weeks"),
    ] {
        assert_eq!(Amount::downtime(typed).unwrap().to_string(), printed);
    }
}

#[test]
fn a_roll_under_0_counts_as_0() {
    assert_eq!(ways("2d3-3", 9), [(0, 3), (1, 3), (2, 2), (3, 1)]);
    assert_eq!(ways("1d3-1d2", 6), [(0, 3), (1, 2), (2, 1)]);
}

#[test]
fn kept_and_multiplied_dice_have_their_known_chances() {
    let best_three = ways("4d6kh3", 1296);
    assert_eq!(best_three[0], (3, 1));
    assert_eq!(best_three[10], (13, 172));
    assert_eq!(best_three[15], (18, 21));
    assert_eq!(ways("2d4kl1", 16), [(1, 7), (2, 5), (3, 3), (4, 1)]);
    assert_eq!(
        Amount::downtime("1d2x10 weeks").unwrap().chances(),
        [(70, 0.5), (140, 0.5)]
    );
}

#[test]
fn dice_with_two_readings_are_refused_with_both() {
    assert_eq!(offers(Amount::award, "d66"), ["1d6x10+1d6", "1d66"]);
    assert_eq!(offers(Amount::award, "W88"), ["1d8x10+1d8", "1d88"]);
    assert_eq!(offers(Amount::award, "D666"), ["1d6x100+1d6x10+1d6"]);
    assert_eq!(
        offers(Amount::downtime, "70-d66 days"),
        ["70-(1d6x10+1d6) days", "70-1d66 days"]
    );
    assert_eq!(
        offers(Amount::downtime, "1d4+1x10 days"),
        ["(1d4+1)x10 days", "1d4+10 days"]
    );
    assert_eq!(offers(Amount::downtime, "2W6d"), ["2d6 days", "20 days"]);
}

#[test]
fn a_range_is_refused_with_its_dice_and_its_sweep() {
    assert_eq!(offers(Amount::award, "1-3"), ["1d3", "1..3"]);
    assert_eq!(offers(Amount::award, "0 to 3"), ["1d4-1", "0..3"]);
    assert_eq!(offers(Amount::award, "2–12"), ["2d6", "1d11+1", "2..12"]);
    assert_eq!(offers(Amount::award, "1-150"), ["1d100+1d51-1", "1..150"]);
    assert_eq!(
        offers(Amount::downtime, "1-6 weeks"),
        ["1d6 weeks", "1 week..6 weeks"]
    );
    assert_eq!(
        offers(Amount::downtime, "3 days to 2 weeks"),
        ["1d12+2 days", "3 days..2 weeks"]
    );
}

#[test]
fn what_is_malformed_or_too_large_is_refused() {
    for text in [
        "1d",
        "d",
        "0d6",
        "1d0",
        "1d4+",
        "1.5d4",
        "11d6",
        "6d6+5d4",
        "d2+d3+d4+d6+d8",
        "1d101",
        "1d4 weeks",
        "-1",
        "-1d4",
        "2.5",
        "1d4+1001",
        "1d4x0",
        "1d4x1d4",
        "1d6x1000",
        "1d6-1d100x1000",
        "1d6/2",
        "1d6!",
        "2d6kh3",
        "2d6dl2",
        "(1d6",
        "99999999999999999999d6",
    ] {
        assert!(Amount::award(text).is_err(), "{text}");
    }
    for text in [
        "3",
        "1d6",
        "1d6 moons",
        "10d100 years",
        "1d6 2 weeks",
        "1d6.5 weeks",
        "1d6 weeks + 3",
    ] {
        assert!(Amount::downtime(text).is_err(), "{text}");
    }
}

/// A group of dice as it is typed, and as the test itself adds it up.
#[derive(Debug)]
struct TypedGroup {
    count: usize,
    sides: usize,
    suffix: &'static str,
    /// The number after the suffix.
    picked: usize,
    multiplier: i32,
}

impl TypedGroup {
    fn text(&self) -> String {
        let sign = if self.multiplier < 0 { '-' } else { '+' };
        let mut text = format!("{sign}{}d{}", self.count, self.sides);
        if !self.suffix.is_empty() {
            text += &format!("{}{}", self.suffix, self.picked);
        }
        format!("{text}*{}", self.multiplier.abs())
    }

    fn total(&self, faces: &[u32]) -> i32 {
        let mut faces = faces.to_vec();
        faces.sort_unstable();
        let kept = match self.suffix {
            "kl" => &faces[..self.picked],
            "dl" => &faces[self.picked..],
            "kh" => &faces[self.count - self.picked..],
            "dh" => &faces[..self.count - self.picked],
            _ => &faces[..],
        };
        kept.iter().sum::<u32>() as i32 * self.multiplier
    }
}

prop_compose! {
    fn typed_group()(
        count in 1..=3_usize,
        sides in 1..=4_usize,
        suffix in prop::sample::select(vec!["", "kh", "kl", "dh", "dl"]),
        picked in 1..=2_usize,
        multiplier in prop::sample::select(vec![-2, -1, 1, 1, 3, 10]),
    ) -> TypedGroup {
        let suffix = if picked < count { suffix } else { "" };
        TypedGroup { count, sides, suffix, picked, multiplier }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn chances_and_rolls_equal_those_of_every_possible_roll(
        groups in prop::collection::vec(typed_group(), 1..=2),
        added in 1..9_i32,
    ) {
        let dice: String = groups.iter().map(TypedGroup::text).collect();
        let amount = Amount::award(&format!("{added}{dice}")).unwrap();
        prop_assert_eq!(Amount::award(&amount.to_string()).unwrap(), amount);

        let rolls: usize = groups.iter().map(|group| group.sides.pow(group.count as u32)).product();
        let mut counts = BTreeMap::<u32, u32>::new();
        for mut roll in 0..rolls {
            let mut total = added;
            for (typed, read) in groups.iter().zip(amount.groups()) {
                let mut faces = Vec::new();
                for _ in 0..typed.count {
                    faces.push((roll % typed.sides) as u32 + 1);
                    roll /= typed.sides;
                }
                let expected = typed.total(&faces);
                prop_assert_eq!(read.roll(|_| faces.pop().unwrap()), expected);
                total += expected;
            }
            *counts.entry(total.max(0) as u32).or_default() += 1;
        }
        let chances: Vec<(u32, f64)> = counts
            .iter()
            .map(|(&amount, &count)| (amount, f64::from(count) / rolls as f64))
            .collect();
        prop_assert_eq!(amount.most(), chances.last().unwrap().0);
        prop_assert_eq!(amount.chances(), chances);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_or_prints_as_what_reads_back(
        text in "([0-9]{1,2}|[dW][0-9]|[-+x×() %]|k[hl]|d[hl]|İ){1,6}( days|w)?",
    ) {
        for read in [Amount::award, Amount::downtime] {
            if let Ok(amount) = read(&text) {
                prop_assert_eq!(read(&amount.to_string()).unwrap(), amount);
            }
        }
    }
}
