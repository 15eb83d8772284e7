//! What reports and plots must not get wrong, as far as their files show it.

use crate::desk::*;

#[test]
fn a_weight_counts_only_where_something_is_averaged() {
    let desk = Desk::copy_of("tests/cases");
    desk.ok("run weight-zero.toml --exact --out o");
    let points = desk.rows("o/reference-success-rate-lines.csv");
    assert_eq!(points.len(), 9);
    for (point, setup) in points.iter().map(|point| {
        (
            point,
            desk.rows("o/reference.csv").into_iter().find(|row| {
                ["teacher", "length_days"]
                    .iter()
                    .all(|key| row[*key] == point[*key])
            }),
        )
    }) {
        assert!(close(
            number(point, "success_rate_exact"),
            number(&setup.unwrap(), "success_rate_exact")
        ));
    }
}

#[test]
fn a_comparison_is_plotted_by_what_it_changes_and_shows_the_targets() {
    let desk = Desk::copy_of("scenarios");
    desk.write("v1/rules.toml", "");
    desk.write("v2/rules.toml", "chart.committed = -2\nchart.one_add = 0");
    let said = desk.ok("compare v1/rules.toml v2/rules.toml --scenario balance.toml --out o");
    says(
        &said,
        &[
            "rules.toml (A) against rules.toml (B)",
            "Under A: ",
            "committing is worth 10 to 15 points",
        ],
    );
    assert_eq!(
        Vec::from_iter(desk.rows("o/compare-population-success-rate-heatmap.csv")[0].keys()),
        ["committed", "success_rate_difference", "teacher_adds"]
    );
    // The same cells gain in both plots.
    let is_blue = |figure: &str| {
        let svg = desk.read(&format!("o/compare-population-{figure}-heatmap.svg"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let fills = document
            .descendants()
            .filter(|node| node.has_tag_name("rect"))
            .skip(1)
            .take(4)
            .map(|node| node.attribute("fill").unwrap());
        fills
            .map(|fill| fill[5..7] > fill[1..3])
            .collect::<Vec<_>>()
    };
    assert!(
        is_blue("success-rate") == is_blue("eventual-cost")
            && is_blue("success-rate").contains(&true)
    );
    let checked = desk.json_exiting(1, "check balance.toml");
    assert_eq!(
        desk.json("audit balance.toml --no-plots")["targets"],
        checked["targets"]
    );
}

#[test]
fn a_figure_has_the_digits_of_its_margin() {
    let said = Desk::with("[[training]]\nmodifier = -2").ok("run s.toml --no-plots");
    let (before, margin) = said.split_once(" ±").unwrap();
    let decimals = |text: &str| text.trim_end_matches('%').split_once('.').unwrap().1.len();
    assert!(
        margin.starts_with("0.09 ")
            && before
                .rsplit(' ')
                .take(2)
                .all(|figure| decimals(figure) == 2),
        "{said}"
    );
}

#[test]
fn a_tuning_names_its_file_and_plots_a_difference_as_points() {
    let desk = Desk::copy_of("scenarios");
    desk.ok("tune balance.toml --out o");
    says(
        &desk.read("o/report.html"),
        &["download=\"tuned-rules.toml\"", "as small: 9 of the 14"],
    );
    let plot = svg_text(&desk.read("o/tune-differences.svg"));
    assert!(
        plot.contains("+16.3") && plot.contains("green band") && !plot.contains("16.3%"),
        "{plot}"
    );
}

#[test]
fn equal_lines_and_months_are_named() {
    let desk = Desk::with(
        "[[training]]\nlength = '1mo..8mo'\nteachers = [{ label = 'a' }, { label = 'b' }]",
    );
    desk.ok("run s.toml --exact --out o");
    let plot = svg_text(&desk.read("o/training-success-rate-lines.svg"));
    says(&plot, &["\"b\" equals \"a\"", "7 months"]);
    assert!(!desk.read("o/report.html").contains("30 weeks"));
}

#[test]
fn letters_that_no_font_has_are_owned_up_to() {
    let said = |label: &str| {
        Desk::with(&format!(
            "[[training]]\ncases = [{{ label = '{label}' }}, {{}}]"
        ))
        .ok("run s.toml --exact")
    };
    assert!(said("\u{10fffd}").contains("use the SVG") && !said("Zoë").contains("use the SVG"));
}
