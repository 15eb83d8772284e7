//! All that `plan` says to one teacher and one student, put together as a document.

use serde_json::{Value, json};

use super::phrases::{advice_json, assumptions_json};
use super::{GivenKeys, improvements, ladder};
use crate::document::Document;
use crate::document::text::{Block, Text};
use crate::error::Result;
use crate::plan::pair_advice::PairAdvice;
use crate::words::Audience;

impl PairAdvice<'_> {
    pub fn document(&self, given: &GivenKeys<'_>, audience: Audience) -> Result<Document> {
        let mut document = Document::new(self.text(given, audience), self.json());
        if let Some(plot) = ladder::plot(self) {
            document.plots.push(plot.with_note(given.plot_note(self)));
        }
        Ok(document.with_table("plan-ladder.csv", ladder::frame(self)?))
    }

    /// The advice, the defaults used, the ladder, and what would help.
    fn text(&self, given: &GivenKeys<'_>, audience: Audience) -> Text {
        let mut text = Text::default()
            .and(self.headline())
            .and_all(given.defaults(self));
        if let Some(table) = ladder::table(self) {
            let heading = "One session, at each length worth considering:";
            text = text.and_all([heading.into(), Block::Table(table)]);
        }
        text = text.and_all(improvements::list(&self.improvements, &self.options));
        if let Some(repeats) = &self.repeats {
            text = text.and_all(improvements::repeats(repeats, &self.options, audience));
        }
        text
    }

    fn json(&self) -> Value {
        let mut json = advice_json(&self.advice);
        json["advice"] = self.headline().into();
        json["worth_training"] = self.options.advises_training(&self.advice).into();
        json["rests_on"] = assumptions_json(self.assumptions.iter().copied());
        json["options"] = self.ladder.as_ref().map_or(json!([]), ladder::json);
        json["help"] = self.improvements.iter().map(improvements::json).collect();
        json["repeats"] = self.repeats.as_ref().map(improvements::json).into();
        json
    }
}
