//! Random evenings at the real workbench, held against a plain account of what must be where.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::bench::*;
use crate::desk::*;

const EVENINGS: u64 = 8;
const STEPS: usize = 70;
const ROLES: [&str; 2] = ["scenario", "rules"];
/// What each role's one number follows.
const BEFORE_NUMBER: [&str; 2] = ["modifier = ", "chart.base = "];

/// Each text is told from all others by its `serial`.
fn file_text(role: usize, number: i32, serial: usize) -> String {
    let line = format!("{}{number} # {serial}\r\n", BEFORE_NUMBER[role]);
    match ROLES[role] {
        "rules" => line,
        _ => {
            format!("[[training]]\r\n{line}[[target]]\r\nfigure = 'success_rate'\r\nmin = 0.5\r\n")
        }
    }
}

/// The texts that the workbench must hold, and which are open.
#[derive(Clone, Debug)]
struct InHand {
    texts: BTreeMap<String, String>,
    open: [String; 2],
}

struct Evening {
    desk: Desk,
    bench: Option<Bench>,
    random: Pcg64Mcg,
    serial: usize,
    /// What the folder must hold.
    disk: BTreeMap<String, String>,
    /// What each file held when the workbench last read or wrote it.
    read: BTreeMap<String, String>,
    in_hand: InHand,
    /// With what had been read of each file then.
    undo: Vec<(InHand, BTreeMap<String, String>)>,
    /// The view that each of two tabs was last shown, and whether the texts have changed since.
    tabs: [(Value, bool); 2],
}

impl Evening {
    fn new(seed: u64) -> Self {
        let desk = Desk::new();
        let mut disk = BTreeMap::new();
        for (serial, letter) in ["a", "b", "c"].iter().enumerate() {
            for (role, kind) in ROLES.iter().enumerate() {
                let name = format!("{kind}-{letter}.toml");
                let text = file_text(role, 3 + serial as i32, serial);
                desk.write(&name, &text);
                disk.insert(name, text);
            }
        }
        let open = ROLES.map(|role| format!("{role}-a.toml"));
        let read =
            BTreeMap::from_iter(open.clone().map(|name| (name.clone(), disk[&name].clone())));
        let bench = Bench::on(&desk, "scenario-a.toml --rules rules-a.toml");
        Self {
            tabs: [(bench.view(), false), (bench.view(), false)],
            bench: Some(bench),
            desk,
            random: Pcg64Mcg::seed_from_u64(seed),
            serial: 10,
            disk,
            in_hand: InHand {
                texts: read.clone(),
                open,
            },
            read,
            undo: Vec::new(),
        }
    }

    fn bench(&self) -> &Bench {
        self.bench.as_ref().unwrap()
    }

    fn note_step(&mut self) {
        self.undo.push((self.in_hand.clone(), self.read.clone()));
    }

    fn outdate_tabs(&mut self) {
        for (_, is_outdated) in &mut self.tabs {
            *is_outdated = true;
        }
    }

    /// From one of the tabs, which looks first. Returns the reply.
    fn change(&mut self, action: Value) -> Value {
        let tab = self.random.random_range(0..2);
        let before = self.bench().view();
        let view = self.bench().change_as(&tab.to_string(), &before, action);
        if view["revision"] != before["revision"] {
            self.outdate_tabs();
        }
        self.tabs[tab] = (view.clone(), false);
        view["reply"].clone()
    }

    fn names_of(&self, role: usize) -> Vec<String> {
        let names = self.disk.keys().chain(self.in_hand.texts.keys());
        names
            .filter(|name| name.starts_with(ROLES[role]))
            .cloned()
            .collect()
    }

    fn edit(&mut self, role: usize) {
        let name = self.in_hand.open[role].clone();
        let (start, rest) = self.in_hand.texts[&name]
            .split_once(BEFORE_NUMBER[role])
            .unwrap();
        let (old, end) = rest.split_once(' ').unwrap();
        let number = (old.parse::<i32>().unwrap() + self.random.random_range(1..10)) % 13;
        let text = format!("{start}{}{number} {end}", BEFORE_NUMBER[role]);
        let path = ["training 0 modifier", "chart.base"][role];
        let reply = self.change(set(ROLES[role], path, &number.to_string(), "one"));
        assert_eq!(reply["outcome"], "done");
        self.note_step();
        self.in_hand.texts.insert(name, text);
    }

    fn edit_from_outdated_tab(&mut self) {
        if let Some(tab) = self.tabs.iter().position(|(_, is_outdated)| *is_outdated) {
            let action = set("scenario", "training 0 modifier", "99", "one");
            let view = self
                .bench()
                .change_as(&tab.to_string(), &self.tabs[tab].0, action);
            assert_eq!(view["reply"]["outcome"], "refused");
        }
    }

    fn undo(&mut self) {
        self.change(json!({ "do": "undo" }));
        if let Some((earlier, read)) = self.undo.pop() {
            for (name, text) in earlier.texts {
                if self.in_hand.texts.insert(name.clone(), text).is_none() {
                    self.read.insert(name.clone(), read[&name].clone());
                }
            }
            self.in_hand.open = earlier.open;
        }
    }

    /// If the file holds what the workbench has not read, it must ask. The answer is a toss-up.
    fn save(&mut self, role: usize, name: &str) -> bool {
        let open = self.in_hand.open[role].clone();
        let text = self.in_hand.texts[&open].clone();
        let mut action =
            json!({ "do": "save", "role": ROLES[role], "name": (name != open).then_some(name) });
        let mut reply = self.change(action.clone());
        let is_unseen =
            |there: &String| *there != text && (name != open || *there != self.read[name]);
        if self.disk.get(name).is_some_and(is_unseen) {
            assert_eq!(reply["outcome"], "differs");
            if self.random.random() {
                return false;
            }
            action["replacing"] = reply["stamp"].clone();
            reply = self.change(action);
        }
        assert_eq!(reply["outcome"], "done", "{reply}");
        self.disk.insert(name.to_owned(), text.clone());
        self.read.insert(name.to_owned(), text);
        true
    }

    fn save_under_new_name(&mut self, role: usize) {
        let old = self.in_hand.open[role].clone();
        let new = format!("{}-{}.toml", ROLES[role], self.serial);
        if self.random.random() {
            self.write_outside(role, &new);
        }
        if !self.save(role, &new) {
            return;
        }
        let saved = self.read[&new].clone();
        let rename = |in_hand: &mut InHand| {
            if let Some(text) = in_hand.texts.remove(&old) {
                in_hand.texts.insert(new.clone(), text);
            }
            if in_hand.open[role] == old {
                in_hand.open[role].clone_from(&new);
            }
        };
        rename(&mut self.in_hand);
        for (in_hand, read) in &mut self.undo {
            rename(in_hand);
            read.insert(new.clone(), saved.clone());
        }
    }

    fn open(&mut self, role: usize) {
        let name = self
            .names_of(role)
            .choose(&mut self.random)
            .unwrap()
            .clone();
        let reply =
            self.change(json!({ "do": "open", "role": ROLES[role], "choice": { "file": name } }));
        assert_eq!(reply["outcome"], "done", "{reply}");
        if name != self.in_hand.open[role] {
            self.note_step();
        }
        if !self.in_hand.texts.contains_key(&name) {
            self.in_hand
                .texts
                .insert(name.clone(), self.disk[&name].clone());
            self.read.insert(name.clone(), self.disk[&name].clone());
        }
        self.in_hand.open[role] = name;
    }

    fn write_outside(&mut self, role: usize, name: &str) {
        let text = file_text(role, self.random.random_range(0..13), self.serial);
        self.desk.write(name, &text);
        self.disk.insert(name.to_owned(), text);
    }

    fn change_outside(&mut self, role: usize) {
        let mut name = self
            .names_of(role)
            .choose(&mut self.random)
            .unwrap()
            .clone();
        if self.random.random() {
            name.clone_from(&self.in_hand.open[role]);
        }
        if self.random.random_ratio(1, 3) && self.disk.remove(&name).is_some() {
            std::fs::remove_file(self.desk.path(&name)).unwrap();
        } else {
            self.write_outside(role, &name);
        }
    }

    fn kill(&mut self) {
        self.bench = None;
        self.bench = Some(Bench::on(&self.desk, ""));
        self.undo.clear();
    }

    /// An open file with no changes follows the disk. Any other is let go once the disk has all of it.
    fn settle(&mut self) {
        for name in self.in_hand.open.clone() {
            let Some(there) = self.disk.get(&name).cloned() else {
                continue;
            };
            let text = self.in_hand.texts[&name].clone();
            if text != there && text == self.read[&name] {
                self.note_step();
                self.outdate_tabs();
                self.in_hand.texts.insert(name.clone(), there.clone());
            }
            if self.in_hand.texts[&name] == there {
                self.read.insert(name, there);
            }
        }
        let InHand { texts, open } = &mut self.in_hand;
        texts.retain(|name, text| {
            let is_on_disk = self
                .disk
                .get(name)
                .is_some_and(|there| there == text || self.read[name] == *text);
            open.contains(name) || !is_on_disk
        });
    }

    fn check(&self) {
        let view = self.bench().view();
        let on_disk = files_but_draft(&self.desk).into_iter();
        let on_disk = on_disk.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()));
        assert_eq!(
            BTreeMap::from_iter(on_disk),
            self.disk,
            "another file has changed"
        );

        let as_saved = Desk::new();
        for (role, name) in ROLES.iter().zip(&self.in_hand.open) {
            let file = &view["files"][role];
            let text = &self.in_hand.texts[name];
            assert_eq!(
                (&file["name"], &file["text"]),
                (&json!(name), &json!(text)),
                "work is lost"
            );
            assert_eq!(
                file["state"] == "saved",
                self.disk.get(name) == Some(text),
                "\"Saved\" is not true"
            );
            as_saved.write(&format!("{role}.toml"), text);
        }
        let mut set_aside: Vec<String> = serde_json::from_value(view["set_aside"].clone()).unwrap();
        set_aside.extend(self.in_hand.open.clone());
        set_aside.sort();
        assert_eq!(
            set_aside,
            Vec::from_iter(self.in_hand.texts.keys().cloned()),
            "work is lost"
        );

        let checked = as_saved
            .run("check scenario.toml --rules rules.toml --json")
            .out;
        let checked: Value = serde_json::from_str(&checked).unwrap();
        let (parts, _) = self.bench().live("figures");
        let targets = parts.iter().find(|part| part["kind"] == "targets").unwrap();
        assert_eq!(targets["json"], checked["targets"]);
    }

    fn step(&mut self) {
        self.serial += 1;
        let role = self.random.random_range(0..2);
        let roll = self.random.random_range(0..20);
        match roll {
            0..5 => self.edit(role),
            5..8 => self.undo(),
            8..10 => _ = self.save(role, &self.in_hand.open[role].clone()),
            10 => self.save_under_new_name(role),
            11..15 => self.open(role),
            15..18 => self.change_outside(role),
            18 => self.edit_from_outdated_tab(),
            _ => self.kill(),
        }
        self.settle();
        self.check();
    }
}

#[test]
fn no_work_is_lost_and_saved_is_true_whatever_is_done() {
    std::thread::scope(|scope| {
        for seed in 0..EVENINGS {
            scope.spawn(move || {
                let mut evening = Evening::new(seed);
                (0..STEPS).for_each(|_| evening.step());
            });
        }
    });
}
