//! Everything that is said to one teacher and one student.

use serde_json::{Value, json};

use super::advice::change;
use super::phrases::{advice_json, assumptions_json, plan_json};
use super::{Given, ladder};
use crate::document::Document;
use crate::document::text::{Block, Text};
use crate::error::Result;
use crate::plan::counsel::Counsel;
use crate::plan::improvements::{Benefit, Improvement};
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
            let best = if self.why_not_train.is_none() {
                plan.sessions()
            } else {
                &[]
            };
            text = text.and_all([
                "One session, at each length worth considering:".into(),
                Block::Table(ladder::table(ladder, best)),
            ]);
        }
        let help = |improvement: &Improvement| {
            let gain = self.gain(improvement).unwrap_or("gains nothing".to_owned());
            Block::Item(format!(
                "{} {gain}",
                words::capitalised(change(improvement.change))
            ))
        };
        let helps = self
            .improvements
            .iter()
            .any(|improvement| improvement.benefit != Benefit::Nothing);
        let improvements = ["What would help most:".into()]
            .into_iter()
            .chain(self.improvements.iter().map(help));
        text.and_all(improvements.filter(|_| helps))
            .and_all(self.repeats.iter().map(|improvement| {
                match self.gain(improvement) {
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
        let improvement = |improvement: &Improvement| json!({ "change": change(improvement.change), "gain": improvement.gain, "plan": plan_json(&improvement.plan) });
        let mut json = advice_json(&self.advice);
        json["advice"] = self.headline().into();
        json["worth_training"] = self.options.is_worth(&self.advice).into();
        json["rests_on"] = assumptions_json(self.assumptions.iter().copied());
        json["options"] = self.ladder.as_ref().map_or(json!([]), ladder::json);
        json["help"] = self.improvements.iter().map(improvement).collect();
        json["repeats"] = self.repeats.as_ref().map(improvement).into();
        json
    }
}
