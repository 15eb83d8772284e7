//! Mistakes in scenarios and rules: each is refused with its place and its cure.

use crate::desk::*;

#[test]
fn a_misspelt_key_is_refused_wherever_it_stands() {
    for (scenario, line) in [
        ("[[training]]\ncomitted = true", "s.toml:2"),
        (
            "[[training]]\ncases = [\n  { comitted = true },\n]",
            "s.toml:3",
        ),
        ("[[training]]\n[rules.chart]\ncomitted = -3", "s.toml:3"),
    ] {
        let desk = Desk::with(scenario);
        desk.refuses("run s.toml", &[line, "did you mean", "committed\""]);
        assert!(!desk.path("output").exists());
    }
    let desk = Desk::new();
    desk.write("r.toml", "[chart]\ncomitted = -3");
    desk.refuses("odds training --rules r.toml", &["r.toml:2", "committed\""]);
}

#[test]
fn bare_words_are_shown_as_toml() {
    Desk::with("[[training]]\ncommitted = yes").refuses("run s.toml", &["s.toml:2:13", "true"]);
    Desk::with("[[training]]\nlength = 2w").refuses("run s.toml", &["s.toml:2:10", "\"2w\""]);
}

#[test]
fn keys_that_cannot_stand_together_are_refused() {
    for (lines, saying) in [
        ("[[training]]\nlength = 14", "unit"),
        ("[[training]]\nteacher_adds = 0", "from 1 to 1,000"),
        ("[[training]]\nteacher_type = \"hero\"", "rated-unskilled"),
        (
            "[[training]]\nmodifier = [1, 2]\ncases = [{ modifier = 3 }]",
            "both swept and set",
        ),
        (
            "[[training]]\nteachers = [{ modifier = 1 }]\nstudents = [{ modifier = 3 }]",
            "set by the teachers and set by the students",
        ),
        ("[[training]]\nCommitted = true\ncommitted = false", "twice"),
        ("[[training]]\ntrials = 5", "move it to the top"),
        ("[[practice]]\nlevel = 40\nprimary = 50", "not both"),
        ("format = 2\n[[training]]", "format"),
        ("[[training]]\nattempts\u{a0}= 2", "no-break space"),
        ("```toml\n[[training]]\n```", "code block"),
        (
            "trials = 1,000,000\n[[training]]",
            "write trials = 1_000_000",
        ),
        (
            "[[training]]\nteachers = \"C:\\Users\\t.csv\"",
            "single quotes",
        ),
        ("[[training]]\nlength = \"1..4 weeks\"", "both ends"),
        ("[[training]]\ntraining_value = \"8-12\"", "write \"8..12\""),
        ("[[training]]\ntraining_value = \"8,10\"", "for several"),
        (
            "[[training]]\n[rules.chart]\ngood_manual = -2",
            "chart.house.good_manual",
        ),
        ("title = \"empty\"", "no study"),
    ] {
        Desk::with(lines).refuses("run s.toml", &[saying]);
    }
    Desk::new().refuses("run missing.toml", &["cannot read missing.toml"]);
}

#[test]
fn toml_as_people_type_and_save_it_gives_the_clean_result() {
    let result = |bytes: Vec<u8>| {
        let desk = Desk::new();
        desk.write("s.toml", bytes);
        desk.ok("run s.toml --no-plots --out o");
        desk.read("o/training.csv")
    };
    let clean = "trials = 1000\n[[training]]\ntraining_value = 11\nlength = \"14d\"\ncommitted = true\nmodifier = -2\nteacher_type = \"ord-unskilled\"\n";
    let typed = "Trials = \"1k\"\n[[Training]]\nTraining-Value = 11.0\nlength = \"2 Weeks\"\ncommitted = \"Yes\"\nmodifier = \"−2\"\nteacher_type = \"Ord Unskilled\"\n";
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let wanted = result(clean.into());
    assert_eq!(result(typed.into()), wanted);
    assert_eq!(
        result(marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        wanted
    );
    assert_eq!(result(marked.into()), wanted);
}

#[test]
fn a_correction_works_when_it_is_followed() {
    for (written, right) in [
        ("training_value = [8 10 12]", "training_value = [8, 10, 12]"),
        ("length = \"2w", "length = \"2w\""),
        ("training_value 11", "training_value = 11"),
        ("length: 2 weeks", "length = \"2 weeks\""),
        (
            "length = [1w, 2 weeks] # both",
            "length = [\"1w\", \"2 weeks\"] # both",
        ),
        ("name = “Zoë”", "name = \"Zoë\""),
        ("name = us, them", "name = \"us, them\""),
        ("training_value = 8..12", "training_value = \"8..12\""),
        (
            "cases = [{ label = old hand, committed = Yes }]",
            "cases = [{ label = \"old hand\", committed = true }]",
        ),
    ] {
        Desk::with(&format!("[[training]]\n{written}\nmodifier = 1"))
            .refuses("run s.toml", &["s.toml:2", &format!("write {right}")]);
        Desk::with(&format!("[[training]]\n{right}")).ok("run s.toml --exact --no-plots");
    }
}

#[test]
fn a_correction_that_would_fail_is_not_offered() {
    for (written, saying) in [
        ("committed = tru", "neither yes nor no"),
        ("training_value = eleven", "is not a number"),
        ("comitted yes", "did you mean"),
        ("training_value = \"12-8\"", "is not a number"),
        ("length = 0", "as in \"2 days\""),
        ("training_value = [8, 10", "not valid TOML"),
    ] {
        let refusal = Desk::with(&format!("[[training]]\n{written}")).exits(2, "run s.toml");
        says(&refusal, &["s.toml:2", saying]);
        assert!(!refusal.contains("as it stands"), "{refusal}");
    }
    Desk::new().refuses("run --threads 0", &["from 1 to 1,024"]);
}

#[test]
fn an_empty_table_is_no_way_past_the_names() {
    for (lines, saying) in [
        ("[[practice]]\nlevel = {}", "write a single value"),
        ("[[training]]\n[trainning]", "did you mean \"training\""),
        ("[[training]]\ncases = [{ comitted = {} }]", "did you mean"),
        ("[[training]]\n[rules.dise]", "unknown key"),
    ] {
        Desk::with(lines).refuses("run s.toml", &[saying]);
    }
    Desk::with("[rules.chart.house]\n[rules.dice]\n[[training]]\nhouse = {}\n[[target]]\nfigure = 'cost'\nwhere = {}\nmax = 9").ok("check s.toml");
}
