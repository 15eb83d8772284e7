//! Everything that is said to one teacher and one student.

use serde_json::{Value, json};

use super::advice::change;
use super::phrases::{advice_json, plan_json, readings_json};
use super::{Given, ladder};
use crate::document::Document;
use crate::document::text::{Block, Text};
use crate::error::Result;
use crate::plan::counsel::Counsel;
use crate::plan::levers::{Help, Lever};
use crate::words;

impl Counsel<'_> {
    pub fn document(&self, given: &Given<'_>) -> Result<Document> {
        let plot = self.plot().map(|plot| plot.note(given.held(self)));
        let document = Document {
            plots: plot.into_iter().collect(),
            ..Document::new(self.text(given), self.json())
        };
        Ok(document.with_table("plan-ladder.csv", self.frame()?))
    }

    /// The advice, what was assumed, the ladder, and what would help.
    fn text(&self, given: &Given<'_>) -> Text {
        let mut text = Text::default()
            .and(self.headline())
            .and_all(given.assumed(self));
        let (Some(ladder), Some(plan)) = (&self.ladder, self.advice.plan()) else {
            return text;
        };
        if !ladder.rungs.is_empty() {
            let best = if self.why_buy.is_none() {
                plan.sessions()
            } else {
                &[]
            };
            text = text.and_all([
                "One session, at each length worth considering:".into(),
                Block::Table(ladder::table(ladder, best)),
            ]);
        }
        let help = |lever: &Lever| {
            let gain = self.gain(lever).unwrap_or("gains nothing".to_owned());
            Block::Item(format!(
                "{} {gain}",
                words::capitalised(change(lever.change))
            ))
        };
        let helps = self.levers.iter().any(|lever| lever.help != Help::Nothing);
        let levers = ["What would help most:".into()]
            .into_iter()
            .chain(self.levers.iter().map(help));
        text.and_all(levers.filter(|_| helps))
            .and_all(self.repeats.iter().map(|lever| {
                match self.gain(lever) {
                Some(gain) => {
                    format!(
                        "If the GM allows it, repeating a failed session {gain}. See --attempts."
                    )
                }
                None => {
                    "Repeating a failed session would gain nothing here, even if the GM allowed it."
                        .to_owned()
                }
            }
            }))
    }

    fn json(&self) -> Value {
        let lever = |lever: &Lever| json!({ "change": change(lever.change), "gain": lever.gain, "plan": plan_json(&lever.plan) });
        let mut json = advice_json(&self.advice);
        json["advice"] = self.headline().into();
        json["worth_training"] = self.options.is_worth(&self.advice).into();
        json["rests_on"] = readings_json(self.readings.iter().copied());
        json["options"] = self.ladder.as_ref().map_or(json!([]), ladder::json);
        json["help"] = self.levers.iter().map(lever).collect();
        json["repeats"] = self.repeats.as_ref().map(lever).into();
        json
    }
}
