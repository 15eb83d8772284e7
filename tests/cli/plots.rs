use crate::desk::*;

#[test]
fn a_plots_points_are_the_weighted_means_and_its_note_says_so() {
    let desk = Desk::with(
        r#"[[training]]
committed = true
teachers = [{ label = "weak", training_value = 6, weight = 3 }, { label = "strong", training_value = 14 }]
length = ["1w", "2w"]
attempts = [1, 2]
plots = [{ kind = "lines", figure = "eventual_cost", x = "length", panels = "attempts" }]"#,
    );
    desk.ok("run s.toml --trials 1000 --out o");
    let setups = desk.rows("o/training.csv");
    let points = desk.rows("o/training-eventual-cost-lines.csv");
    assert_eq!(points.len(), 4);
    for point in &points {
        assert!(point["eventual_cost_low"].is_empty() && point["eventual_cost_high"].is_empty());
        let alike = || {
            setups.iter().filter(|row| {
                ["length_days", "attempts"]
                    .iter()
                    .all(|&key| row[key] == point[key])
            })
        };
        for column in ["eventual_cost", "eventual_cost_exact"] {
            assert!(close(
                number(point, column),
                alike()
                    .map(|row| number(row, "weight") * number(row, column))
                    .sum::<f64>()
                    / 4.0
            ));
        }
    }
    says(
        &svg_text(&desk.read("o/training-eventual-cost-lines.svg")),
        &[
            "Held fixed: committed",
            "Weighted means over teacher",
            "attempts 2",
            "2 weeks",
            "markers are simulated.",
        ],
    );
    assert!(
        !desk
            .read("o/training-eventual-cost-lines.svg")
            .contains("95%")
    );
}

#[test]
fn a_distribution_holds_the_simulation_beside_the_exact_curve() {
    let desk = Desk::with(
        "[[practice]]\n[[lessons]]\n[[training]]\nplots = [{ kind = \"distribution\", figure = \"cost\" }]",
    );
    desk.ok("run s.toml --trials 50000 --out o");
    for plot in ["practice-uses", "lessons-hours", "training-cost"] {
        let points = desk.rows(&format!("o/{plot}-distribution.csv"));
        assert!(
            points
                .iter()
                .map(|point| number(point, "share_exact"))
                .sum::<f64>()
                > 0.99
        );
        assert!(
            points
                .iter()
                .all(|point| (number(point, "share") - number(point, "share_exact")).abs() < 0.01)
        );
    }
    let within = desk
        .rows("o/practice-uses-cumulative.csv")
        .into_iter()
        .find(|point| number(point, "uses") == 200.0)
        .unwrap();
    assert!(close(
        number(&within, "share_exact"),
        number(&desk.rows("o/practice.csv")[0], "known_rate_exact")
    ));
}

#[test]
fn two_hundred_series_are_thinned_and_the_plot_says_so() {
    let desk = Desk::with("[[training]]\ntraining_value = \"1..200\"\nlength = \"1w..4w\"");
    desk.ok("run s.toml --exact --out o");
    says(
        &svg_text(&desk.read("o/training-success-rate-lines.svg")),
        &[
            "Shows 8 evenly spaced values of Training value",
            "leaves the other 192",
            "Training value 200",
        ],
    );
}

#[test]
fn studies_with_nothing_to_tell_apart_get_a_plot_or_a_note() {
    let desk = Desk::with(
        "[[training]]\nname = \"one\"\n[[training]]\nname = \"sure\"\ntraining_value = \"50..52\"\n[[lessons]]\nname = \"never\"\nteacher_level = [10, 20, 30]",
    );
    says(
        &desk.ok("run s.toml --trials 100 --out o"),
        &["No setup has figures (3 with the status never)"],
    );
    says(
        &svg_text(&desk.read("o/one-success-rate-bars.svg")),
        &["70%"],
    );
    says(
        &svg_text(&desk.read("o/sure-success-rate-lines.svg")),
        &["100%", "51"],
    );
    assert!(
        !desk
            .files("o")
            .keys()
            .any(|name| name.starts_with("never-"))
    );
}

#[test]
fn a_png_has_its_title_in_ink_on_a_machine_with_no_fonts() {
    let desk = Desk::with("[[training]]");
    assert!(
        desk.command("run s.toml --exact --out o")
            .env_clear()
            .output()
            .unwrap()
            .status
            .success()
    );
    let file = std::fs::File::open(desk.path("o/training-success-rate-bars.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::BufReader::new(file))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    let dark = |lines: std::ops::Range<usize>| {
        pixels[lines.start * line..lines.end * line]
            .iter()
            .filter(|&&value| value < 100)
            .count()
    };
    assert!(dark(0..30) == 0 && dark(36..72) > 3000);
}

#[test]
fn a_plot_that_cannot_be_drawn_is_refused_before_the_run() {
    for (plot, saying) in [
        ("kind = \"pie\"", "lines"),
        (
            "kind = \"lines\", x = \"lenght\"",
            "did you mean \"length\"",
        ),
        ("kind = \"bars\", figure = \"uses\"", "unknown figure"),
        ("kind = \"heatmap\", x = \"modifier\"", "needs x and y"),
        (
            "kind = \"distribution\", figure = \"success_rate\"",
            "no distribution",
        ),
    ] {
        Desk::with(&format!(
            "[[training]]\nmodifier = [1, 2]\nplots = [{{ {plot} }}]"
        ))
        .refuses("run s.toml", &["s.toml:3", saying]);
    }
}

#[test]
fn a_plot_takes_a_title_which_stays_text() {
    let study = |title: &str| {
        Desk::with(&format!(
            "trials = 100\n[[training]]\nmodifier = [0, 1]\nplots = [
                {{ kind = 'bars', title = '{title}' }},
                {{ kind = 'distribution', title = 'Luck' }},
            ]"
        ))
    };
    let desk = study("<b>Ours</b> & theirs");
    desk.ok("run s.toml --out o");
    let bars = desk.read("o/training-success-rate-bars.svg");
    says(
        &bars,
        &["<title>&lt;b&gt;Ours&lt;/b&gt; &amp; theirs</title>"],
    );
    says(&svg_text(&bars), &["Chance of success, by modifier."]);
    says(
        &desk.read("o/training-eventual-cost-distribution.svg"),
        &["<title>Luck</title>"],
    );
    assert!(!desk.read("o/report.html").contains("<b>Ours"));

    study(" ").refuses("run s.toml", &["title", "empty"]);
    study(&"x".repeat(201)).refuses("run s.toml", &["title", "200"]);
}
