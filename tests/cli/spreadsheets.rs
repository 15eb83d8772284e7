//! Rosters in, and CSV out.

use crate::desk::*;

const CLEAN: &str = "label,training_value,teacher_distracted,modifier,weight\nZoë,11,true,-2,0.5\nold master,,false,2,3\n";

fn with_roster(kind: &str, roster: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(&format!("[[{kind}]]\nmodifier = 1\nstudents = \"r.csv\""));
    desk.write("r.csv", roster);
    desk
}

fn result(roster: impl AsRef<[u8]>) -> String {
    let desk = with_roster("training", roster);
    desk.ok("run s.toml --exact --no-plots --out o");
    desk.read("o/training.csv")
}

#[test]
fn an_empty_cell_takes_the_studys_value() {
    let rows = rows(&result("label,training_value,modifier\na,12,\nb,,5\n"));
    assert_eq!(
        [
            &rows[0]["training_value"],
            &rows[0]["modifier"],
            &rows[1]["training_value"],
            &rows[1]["modifier"]
        ],
        ["12", "1", "10", "5"]
    );
}

#[test]
fn a_roster_as_spreadsheets_save_it_gives_the_clean_result() {
    let wanted = result(CLEAN);
    assert_eq!(rows(&wanted)[0]["difficulty"], "10");
    for saved in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace("0.5", "0,5"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace("0.5", "\"0,5\""),
        CLEAN.replace(',', " , ").replace('\n', "\n,,,,\n\n"),
        CLEAN.replace('\n', ",,\n"),
        format!("Our teachers, winter\n\n{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        "Label,Training Value,TEACHER-DISTRACTED,Modifier,Weight\nZoë,11.0,Yes,−2,.5\nold master,,NO,+2,3".to_owned(),
    ] {
        assert_eq!(result(&saved), wanted, "{saved}");
    }
    let tabbed = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    assert_eq!(
        result(
            tabbed
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        ),
        wanted
    );
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_at_its_line_and_column() {
    for (kind, roster, saying) in [
        (
            "training",
            &b"label,traning_value\na,11\n"[..],
            ["r.csv:1:7", "did you mean \"training_value\""],
        ),
        (
            "training",
            b"label,training_value\na,eleven\n",
            ["r.csv:2:3", "eleven"],
        ),
        (
            "training",
            b"label,weight\na,\"1,500\"\n",
            ["r.csv:2:3", "1500"],
        ),
        (
            "training",
            b"label,training_value\na,11,4\n",
            ["r.csv:2", "column"],
        ),
        (
            "training",
            b"label,training_value\nZo\xeb,11\n",
            ["r.csv:2:3", "CSV UTF-8"],
        ),
        (
            "training",
            b"label,modifier\na,1\nTotal,1\n",
            ["r.csv:3:1", "a spreadsheet's sum"],
        ),
        (
            "training",
            b"```csv\nlabel,modifier\na,1\n```\n",
            ["r.csv:4:1", "code block"],
        ),
        (
            "practice",
            b"label,default_usage\na,08-Jan\n",
            ["r.csv:2:3", "turned into a date"],
        ),
        (
            "practice",
            b"label,default_usage\na,1/8/2026\n",
            ["r.csv:2:3", "0.125"],
        ),
    ] {
        with_roster(kind, roster).refuses("run s.toml", &saying);
    }
}

#[test]
fn each_csv_style_suits_its_spreadsheet() {
    let desk = Desk::with(
        "[[training]]\nmodifier = [2, 3]\ncases = [{ label = \"a; b.c\", weight = 0.5 }]",
    );
    let [standard, excel, european] = ["standard", "excel", "excel-eu"].map(|style| {
        desk.ok(&format!(
            "run s.toml --trials 1000 --csv-style {style} --out {style}"
        ));
        desk.files(style)
            .into_iter()
            .filter(|(name, _)| name.ends_with(".csv"))
            .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
            .collect::<Vec<_>>()
    });
    assert!(standard.len() > 1 && european.iter().any(|file| file.contains(";0,55")));
    for ((standard, excel), european) in standard.iter().zip(excel).zip(european) {
        assert_eq!(excel, format!("\u{feff}{standard}"));
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(b';')
            .from_reader(european.strip_prefix('\u{feff}').unwrap().as_bytes());
        for (row, wanted) in reader
            .deserialize::<Row>()
            .map(Result::unwrap)
            .zip(rows(standard))
        {
            for (head, cell) in wanted {
                assert_eq!(
                    row[&head],
                    if cell.parse::<f64>().is_ok() {
                        cell.replace('.', ",")
                    } else {
                        cell
                    }
                );
            }
        }
    }
}

#[test]
fn a_tiny_chance_reads_back_equal() {
    let desk = Desk::with("[[training]]\nmodifier = 25");
    desk.ok("run s.toml --exact --no-plots --out o");
    let printed = desk.run("odds training --modifier 25 --json").out;
    let exact = printed.lines().find_map(|line| {
        line.trim()
            .strip_prefix("\"success_rate\": ")?
            .trim_end_matches(',')
            .parse()
            .ok()
    });
    assert_eq!(
        Some(number(
            &desk.rows("o/training.csv")[0],
            "success_rate_exact"
        )),
        exact
    );
}

#[test]
fn a_users_text_stays_text() {
    let desk = Desk::with(&format!(
        "[[training]]\ncases = [{{ label = '{HOSTILE}' }}, {{ label = \"=1+1\" }}, {{ label = \"\\u001b[31mred\" }}]"
    ));
    let printed = desk.ok("run s.toml --trials 100 --out o");
    assert!(printed.contains(HOSTILE) && !printed.contains('\u{1b}'));
    for table in ["training", "training-success-rate-bars"] {
        let rows = desk.rows(&format!("o/{table}.csv"));
        assert_eq!([&rows[0]["label"], &rows[1]["label"]], [HOSTILE, "'=1+1"]);
    }
    says(
        &svg_text(&desk.read("o/training-success-rate-bars.svg")),
        &[HOSTILE, "=1+1"],
    );
    let page = desk.read("o/report.html");
    assert!(page.contains("Zoë 魔法, &quot;A&quot; &lt;B&gt; &amp; C") && !page.contains("<B>"));
}
