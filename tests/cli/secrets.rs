//! What a GM's files hold beside the roster reaches neither a page nor a shared folder.

use std::collections::BTreeSet;

use crate::desk::*;

/// A page's downloads, each under its name.
pub fn downloads(page: &str) -> Vec<(String, Vec<u8>)> {
    let download = |link: &str| {
        let (tag, _) = link.split_once('>')?;
        let name = tag.split_once("download=\"")?.1.split('"').next()?;
        let data = tag
            .split_once("href=\"data:")?
            .1
            .split('"')
            .next()?
            .split_once(',')?
            .1;
        Some((
            name.to_owned(),
            percent_encoding::percent_decode_str(data).collect(),
        ))
    };
    page.split("<a ").filter_map(download).collect()
}

/// The words that start with SECRET in some files, and in the downloads of any page among them.
fn secrets(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for (name, bytes) in files {
        assert!(
            !bytes.starts_with(b"PK") && !bytes.starts_with(b"\xd0\xcf"),
            "{name} is a workbook"
        );
        let text = String::from_utf8_lossy(&bytes);
        let words = text.split(|letter: char| !letter.is_ascii_uppercase() && letter != '-');
        found.extend(
            words
                .filter(|word| word.starts_with("SECRET"))
                .map(str::to_owned),
        );
        found.extend(secrets(downloads(&text)));
    }
    found
}

#[test]
fn the_folder_holds_only_visible_notes_and_a_page_none() {
    let desk = Desk::copy_of("tests/workbooks");
    desk.write(
        "secrets.xlsx",
        Desk::copy_of("tests/cases/spreadsheets")
            .files("")
            .remove("secrets.xlsx")
            .unwrap(),
    );
    desk.write("r.csv", "SECRET-TITLE\nName,Training value,Contact\n# SECRET-COMMENT\nAda,9,SECRET-NOTE\n,,SECRET-REMARK");
    for file in [
        "secrets.xlsx",
        "formats.xlsx",
        "formats.xlsb",
        "formats.xls",
        "formats.ods",
        "r.csv",
    ] {
        let path = desk.path(file);
        desk.write(
            "s.toml",
            format!(
                "[[training]]\nname = 's'\nplots = []\nteachers = '{}'",
                path.display()
            ),
        );
        let folder = format!("o-{file}");
        let printed = desk.ok(&format!("run s.toml --exact --out {folder}"));
        assert!(!printed.contains("Twist"), "{printed}");
        assert_eq!(
            Vec::from_iter(secrets(desk.files(&folder))),
            ["SECRET-NOTE"],
            "{file}"
        );

        let page = desk.read(&format!("{folder}/report.html"));
        assert_eq!(
            secrets([(file.to_owned(), page.clone().into_bytes())]),
            BTreeSet::new()
        );
        let private = desk
            .path("")
            .parent()
            .unwrap()
            .join(path.parent().unwrap().file_name().unwrap());
        assert!(
            !page.contains(private.file_name().unwrap().to_str().unwrap()),
            "{file}"
        );

        for (name, bytes) in downloads(&page) {
            desk.write(&format!("mailed-{file}/{name}"), bytes);
        }
        desk.ok(&format!(
            "run mailed-{file}/run.toml --no-plots --out again-{file}"
        ));
        let mut wanted = desk.rows(&format!("{folder}/s.csv"));
        for row in &mut wanted {
            row.remove("teacher.Contact");
        }
        assert_eq!(desk.rows(&format!("again-{file}/s.csv")), wanted);
    }
}

#[test]
fn no_other_commands_page_holds_a_note() {
    let desk = Desk::copy_of("tests/cases/spreadsheets");
    let target = "\n[[target]]\nfigure = 'success_rate'\nmax = 0.75";
    desk.write("secrets.toml", desk.read("secrets.toml") + target);
    desk.write("b.toml", "chart.base = 9");
    for command in ["audit", "tune", "compare default b.toml --scenario"] {
        let folder = command.split(' ').next().unwrap();
        desk.ok(&format!("{command} secrets.toml --out {folder}"));
        let pages = desk
            .files(folder)
            .into_iter()
            .filter(|(name, _)| name.ends_with(".html"));
        let pages: Vec<_> = pages.collect();
        assert_eq!(pages.len(), 1);
        assert_eq!(secrets(pages), BTreeSet::new(), "{command}");
    }
}

#[test]
fn a_copy_never_takes_the_place_of_its_roster() {
    let roster = "Our students\r\nName;Committed\r\nAda;x\r\n";
    let desk = Desk::with("[[training]]\nstudents = 'r.csv'");
    desk.write("r.csv", roster);
    for _ in 0..2 {
        desk.ok("run s.toml --exact --no-plots --out .");
        assert_eq!(desk.read("r.csv"), roster);
        assert_eq!(desk.read("roster1-r.csv"), "Name,Committed\nAda,yes\n");
    }
    desk.ok("run run.toml --no-plots --out again");
    assert_eq!(desk.read("again/training.csv"), desk.read("training.csv"));
}

#[test]
fn a_hidden_name_is_no_label() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    sheet
        .write_row(0, 0, ["NPC", "Training value", "Name"])
        .unwrap();
    sheet
        .write_row(1, 0, ["the beggar", "12", "SECRET-KING"])
        .unwrap();
    sheet.set_column_hidden(2).unwrap();
    let desk = Desk::with("[[training]]\nplots = []\nteachers = 'r.xlsx'");
    desk.write("r.xlsx", book.save_to_buffer().unwrap());
    desk.ok("run s.toml --exact --out o");
    assert_eq!(desk.rows("o/training.csv")[0]["teacher"], "the beggar");
    assert_eq!(secrets(desk.files("o")), BTreeSet::new());
}

#[test]
fn a_note_that_its_format_hides_reaches_nothing_and_a_hidden_key_counts() {
    for book in ["hidden.xlsx", "hidden.xls", "hidden.ods"] {
        let desk = Desk::copy_of("tests/workbooks");
        desk.write(
            "s.toml",
            format!("[[training]]\nplots = []\nteachers = '{book}'"),
        );
        desk.ok("run s.toml --exact --out o");
        assert_eq!(secrets(desk.files("o")), BTreeSet::new(), "{book}");
        assert_eq!(
            desk.read("o/hidden.csv"),
            "Name,Training value,Story,Age\nAda,11,,\nBo,9,a smith,40\nCy,12,,\nDi,10,a scout,31\n",
            "{book}"
        );
    }
}

#[test]
fn a_label_that_its_format_hides_is_refused() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    let hiding = rust_xlsxwriter::Format::new().set_num_format(";;;");
    sheet.write_row(0, 0, ["Name", "Training value"]).unwrap();
    sheet
        .write_with_format(1, 0, "SECRET-KING", &hiding)
        .unwrap();
    sheet.write(1, 1, 12).unwrap();
    let desk = Desk::with("[[training]]\nteachers = 'r.xlsx'");
    desk.write("r.xlsx", book.save_to_buffer().unwrap());
    desk.refuses(
        "run s.toml --exact",
        &["cell A2", "its format hides this label"],
    );
}
