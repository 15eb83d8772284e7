//! A plan as advice to a player.

use super::{Counsel, ladder, sessions};
use crate::learning::figure::Status;
use crate::plan::levers::Lever;
use crate::plan::{Advice, Plan};
use crate::render::terminal::paragraph;
use crate::report::forbidden;
use crate::tolerance;
use crate::words::{self, expected, percent, plural};

impl Counsel<'_> {
    pub(super) fn headline(&self) -> String {
        let Some(plan) = self.advice.plan() else {
            return forbidden::reason(
                &self.training.clone().into(),
                Status::CannotAfford,
                self.rules,
            )
            .unwrap_or_default();
        };
        let (price, downtime) =
            (self.training.price(self.rules), words::length(self.options.downtime_days));
        let has_means = self.training.terms(self.rules).can_buy;
        let mut text = match (&self.advice, self.options.chance) {
            (Advice::OutOfReach(_), Some(chance)) => {
                format!("No plan within {downtime} reaches {}. ", percent(chance))
            }
            _ => String::new(),
        };
        if plan.sessions().is_empty() {
            let why = match &self.ladder {
                Some(ladder) if !ladder.terms.can_train => {
                    format!("Taught, it costs {}, which is more than the student has", price.taught)
                }
                Some(ladder) if ladder.rungs.is_empty() => format!(
                    "A session takes at least {}, and the downtime is {downtime}",
                    plural(self.rules.time.ladder(self.options.whole_weeks)[0], "day")
                ),
                Some(ladder)
                    if ladder.rungs.iter().all(|rung| rung.tries.success_rate() == 0.0) =>
                {
                    format!("No session within {downtime} can succeed")
                }
                _ => format!("No session within {downtime} is worth its time"),
            };
            let buy = if has_means { "Buy" } else { "Save up to buy" };
            return format!(
                "{text}{buy} the skill self-taught, for {}. {why}.",
                plural(price.self_taught, "possibility")
            );
        }
        text += if text.is_empty() { "Train " } else { "The nearest is to train " };
        let last = plan.sessions()[plan.sessions().len() - 1];
        let uncommitted = if last.committed { "" } else { ", without committing" };
        let stop = if plan.sessions().len() > 1 { ", stopping at the first success" } else { "" };
        text += &format!(
            "{}{uncommitted}{stop}: {} to succeed",
            sessions(plan),
            percent(plan.success_rate)
        );
        if plan.sessions().len() > 1 {
            text += &format!(
                ", in {} days on average and {} at most",
                words::trimmed(plan.days_spent, 1),
                plan.total_days()
            );
        }
        if has_means {
            return format!(
                "{text}. Expect to pay {} possibilities, against {} self-taught.",
                expected(plan.eventual_cost),
                price.self_taught
            );
        }
        format!(
            "{text}. The student cannot commit: that needs the self-taught cost of {} in hand, and they have {}. So the chance of ending with the skill is {}, for {}. Counting a later purchase after a failure, expect {}.",
            price.self_taught,
            self.training.possibilities.unwrap_or(0),
            percent(plan.learned_rate),
            plural(price.taught, "possibility"),
            expected(plan.eventual_cost),
        )
    }

    /// What a change gains on the plan as it is `now`, if anything.
    fn gain(&self, lever: &Lever, now: &Plan) -> Option<String> {
        let (plan, sooner) = (&lever.plan, now.days_spent - lever.plan.days_spent);
        let spent = (plan.teacher_cost > 0.0 && now.teacher_cost == 0.0)
            .then(|| format!("; the teacher pays {} on average", expected(plan.teacher_cost)));
        let how = format!(
            "({}: {}{})",
            sessions(plan),
            percent(plan.success_rate),
            spent.unwrap_or_default()
        );
        match self.options.chance {
            Some(chance) if !tolerance::reaches(plan.success_rate, chance) => {
                tolerance::less(now.success_rate, plan.success_rate)
                    .then(|| format!("comes nearer {how}"))
            }
            Some(chance) if !tolerance::reaches(now.success_rate, chance) => {
                Some(format!("reaches {} {how}", percent(chance)))
            }
            Some(_) => (plan.total_days() < now.total_days()).then(|| {
                format!("saves {} {how}", plural(now.total_days() - plan.total_days(), "day"))
            }),
            None if lever.gain > 0.0 => {
                let weeks = if self.options.week_cost > 0.0 { ", counting the weeks" } else { "" };
                Some(format!("saves {} possibilities{weeks} {how}", expected(lever.gain)))
            }
            None => (lever.gain == 0.0 && sooner > 0.05)
                .then(|| format!("saves {} days {how}", words::trimmed(sooner, 1))),
        }
    }

    /// The advice, what was `assumed`, the ladder, and what would help.
    pub fn text(&self, assumed: &str) -> String {
        let mut parts = vec![paragraph(&self.headline()), assumed.to_owned()];
        if let (Some(ladder), Some(plan)) = (&self.ladder, self.advice.plan()) {
            parts.extend((!ladder.rungs.is_empty()).then(|| ladder::text(ladder, plan)));
            let helps = self.levers.iter().map(|lever| {
                paragraph(&format!(
                    "- {} {}",
                    words::capitalised(lever.change),
                    self.gain(lever, plan).unwrap_or("gains nothing".to_owned())
                ))
            });
            parts.extend(
                (!self.levers.is_empty())
                    .then(|| format!("What would help most:\n{}", helps.collect::<String>())),
            );
            parts.extend(self.repeats.iter().map(|lever| match self.gain(lever, plan) {
                Some(gain) => paragraph(&format!("If the GM allows it, repeating a failed session {gain}. See --attempts.")),
                None => paragraph("Repeating a failed session would gain nothing here, even if the GM allowed it."),
            }));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }
}
