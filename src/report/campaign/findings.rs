//! Which way of learning serves a party best, in a player's words.

use super::phrases::{HEURISTIC, plainly, roughly, what_it_does};
use crate::analysis::campaign::standings::{BUYING, Contenders, LEAGUES, Standings};
use crate::analysis::campaign::tournament::Tournament;

use crate::learning::figure::{Figure, Status};
use crate::words::{self, plural};

const TASTES: [&str; 2] = ["halved", "doubled"];

impl Tournament<'_> {
    /// Each under what it is about.
    pub(super) fn findings(&self) -> Vec<(&'static str, String)> {
        let found = match &self.standings[..] {
            [only] => [
                self.winner(only),
                self.waiting(only),
                self.gainers(only),
                self.taste(only),
            ],
            _ => [self.winners(), None, self.usual_gainers(), self.tastes()],
        };
        let about = [
            "The best way",
            "Waiting",
            "Who gains",
            "The price of waiting",
            "Careful",
        ];
        about
            .into_iter()
            .zip(found.into_iter().chain([self.cautions()]))
            .filter_map(|(about, text)| Some((about, text?)))
            .collect()
    }

    fn winner(&self, standings: &Standings) -> Option<String> {
        let (sweep, [all, habits]) = (
            self.sweep,
            LEAGUES.map(|contenders| &standings.rankings[contenders]),
        );
        let cost = |strategy: usize| {
            Some(Figure::TotalCost.say(standings.figures[strategy]?.total_cost.value))
        };
        let gap = |this: usize, other: usize| {
            self.featured
                .outcome
                .gap(this, other)
                .map(|gap| roughly(Figure::TotalCost, gap))
        };
        let level = if standings.is_exact {
            "It ties with"
        } else {
            "The trials cannot tell it from"
        };
        let mut sentences = vec![match standings.training_pays(Contenders::Habits) {
            false => format!(
                "No habit of training {} buying every skill self-taught, at a total cost of {} possibilities.",
                if standings.is_exact {
                    "beats"
                } else {
                    "is seen to beat"
                },
                cost(BUYING)?
            ),
            true => format!(
                "The best habit is {}, which {}. Its total cost is {} possibilities, which is {} less than buying every skill.",
                sweep.strategy_name(habits.best),
                what_it_does(&sweep.strategies[habits.best]),
                cost(habits.best)?,
                gap(BUYING, habits.best)?
            ),
        }];
        if standings.training_pays(Contenders::Habits) {
            let equals = sweep.strategy_names(
                habits
                    .joint_first()
                    .into_iter()
                    .filter(|&own| own != habits.best),
            );
            sentences.extend((!equals.is_empty()).then(|| format!("{level} {equals}.")));
            let next = self
                .featured
                .outcome
                .ranking(|own| habits.ranks[own].is_some_and(|rank| rank > 1))
                .map(|rest| rest.best);
            sentences.extend(next.filter(|&next| next != BUYING).and_then(|next| {
                Some(format!(
                    "Next comes {}, {} behind.",
                    sweep.strategy_name(next),
                    gap(next, habits.best)?
                ))
            }));
        }
        let ahead = sweep
            .strategies
            .iter()
            .position(|own| own.habit().is_none())
            .filter(|&own| all.ranks[own].is_some());
        sentences.extend(ahead.and_then(|ahead| Some(match self.featured.outcome.gap(habits.best, ahead)? {
            more if more.low > 0.0 => format!("Weighing every choice (look-ahead) does best of all: {}, or {} less still. tutelage plan --scenario shows how it starts.", cost(ahead)?, gap(habits.best, ahead)?),
            less if less.high < 0.0 => format!("Here look-ahead does worse, by {}.", gap(ahead, habits.best)?),
            _ if standings.is_exact => "No way of playing does better, not even look-ahead.".to_owned(),
            _ => "Weighing every choice (look-ahead) is not seen to do better.".to_owned(),
        })));
        Some(sentences.join(" "))
    }

    fn waiting(&self, standings: &Standings) -> Option<String> {
        let best = Some(standings.rankings[Contenders::Habits].best)
            .filter(|_| standings.training_pays(Contenders::Habits))?;
        let say = |figure: Figure, strategy: usize| {
            Some(plainly(figure, standings.figures[strategy]?[figure]))
        };
        Some(format!(
            "Under {}, wanted skills are missing for {} adventures in all ({} when buying), and sessions take {} days. The chance to end with every skill is {} ({} when buying).",
            self.sweep.strategy_name(best),
            say(Figure::AdventuresWaited, best)?,
            say(Figure::AdventuresWaited, BUYING)?,
            say(Figure::DaysSpent, best)?,
            say(Figure::LearnedRate, best)?,
            say(Figure::LearnedRate, BUYING)?
        ))
    }

    fn gainers(&self, standings: &Standings) -> Option<String> {
        if self.sweep.cast.party.len() == 1 || !standings.training_pays(Contenders::Habits) {
            return None;
        }
        let named = |members: &[usize]| {
            words::list(
                members.iter().map(|&own| {
                    format!(
                        "{} ({})",
                        self.sweep.member(own),
                        words::expected(standings.gains[own].value.abs())
                    )
                }),
                "and",
            )
        };
        let habit = self
            .sweep
            .strategy_name(standings.rankings[Contenders::Habits].best);
        let most = match &standings.greatest_gainers()[..] {
            [] => "The trials are too few to say who gains most.".to_owned(),
            one @ [_] => format!("Against buying, {habit} saves most for {}.", named(one)),
            several => format!(
                "Against buying, {habit} saves most for {}, whom the trials cannot tell apart.",
                named(several)
            ),
        };
        let losers = Some(named(&standings.losers())).filter(|names| !names.is_empty());
        Some(
            most + &losers
                .map(|names| format!(" It costs more for {names}."))
                .unwrap_or_default(),
        )
    }

    fn taste(&self, standings: &Standings) -> Option<String> {
        standings.figures[BUYING]?;
        if self.sweep.cast.party.iter().all(|own| own.wants.is_empty()) {
            return Some("Nobody wants a skill, so nobody waits for one.".to_owned());
        }
        let Some(tastes) = &standings.tastes else {
            return Some("Waiting costs nothing here, so only possibilities count.".to_owned());
        };
        let changes = |contenders: Contenders, title: &str| {
            let changed = (0..TASTES.len()).filter(|&taste| standings.hangs_on(taste, contenders));
            let changed = words::list(
                changed.map(|taste| {
                    format!(
                        "to {} if every wait_cost is {}",
                        self.sweep
                            .strategy_names(tastes[taste][contenders].joint_first()),
                        TASTES[taste]
                    )
                }),
                "and",
            );
            (!changed.is_empty()).then(|| format!("{title} changes {changed}."))
        };
        Some(match (changes(Contenders::All, "The leader"), changes(Contenders::Habits, "The best habit")) {
            (None, None) => "Neither the leader nor the best habit changes if every wait_cost is halved or doubled.".to_owned(),
            (None, Some(habit)) => format!("{habit} The leader of all stays the same."),
            (Some(leader), habit) => format!("{leader} {}", habit.unwrap_or("The best habit stays the same.".to_owned())),
        })
    }

    fn winners(&self) -> Option<String> {
        let counted = |contenders: Contenders| {
            let leaders = self.leaders(contenders).into_iter().map(|(own, setups)| {
                format!(
                    "{} in {}",
                    self.sweep.strategy_name(own),
                    words::count(setups as u128)
                )
            });
            words::few(leaders, 6)
        };
        self.leaders(Contenders::All).first()?;
        let saves = self.savings(Contenders::Habits).map(|[least, most]| {
            format!(
                ", where the best saves from {} to {} possibilities",
                words::expected(least),
                words::expected(most)
            )
        });
        let (saves, all) = (
            saves.unwrap_or_default(),
            plural(self.standings.len(), "setup"),
        );
        let is_shared = self.count(|own| {
            own.rankings[Contenders::All].joint_first().len() > 1
                || own.rankings[Contenders::Habits].joint_first().len() > 1
        }) > 0;
        let shared = if is_shared {
            " Where strategies are level, each is counted."
        } else {
            ""
        };
        Some(format!(
            "A habit of training beats buying every skill in {} of the {all}{saves}. The best habit is {}. With look-ahead too, the leader is {}.{shared}",
            words::count(self.count(|own| own.training_pays(Contenders::Habits)) as u128),
            counted(Contenders::Habits),
            counted(Contenders::All)
        ))
    }

    fn usual_gainers(&self) -> Option<String> {
        let gainers = self.greatest_gainers().into_iter().map(|(own, setups)| {
            format!(
                "for {} in {}",
                self.sweep.member(own),
                plural(setups, "setup")
            )
        });
        let gainers = Some(words::few(gainers, 6))
            .filter(|gainers| !gainers.is_empty() && self.sweep.cast.party.len() > 1)?;
        Some(format!(
            "Against buying, the best habit saves most, or as much as for anyone, {gainers}."
        ))
    }

    fn tastes(&self) -> Option<String> {
        self.leaders(Contenders::All).first()?;
        if self.standings.iter().all(|own| own.tastes.is_none()) {
            return self.taste(&self.standings[0]);
        }
        let setups = |taste: usize, contenders: Contenders| match self
            .count(|own| own.hangs_on(taste, contenders))
        {
            0 => "no setup".to_owned(),
            setups => plural(setups, "setup"),
        };
        let sentence = |taste: usize| {
            format!(
                "If every wait_cost is {}, the best habit changes in {} and the leader in {}.",
                TASTES[taste],
                setups(taste, Contenders::Habits),
                setups(taste, Contenders::All)
            )
        };
        Some(format!("{} {}", sentence(0), sentence(1)))
    }

    fn cautions(&self) -> Option<String> {
        let (sweep, all) = (self.sweep, self.standings.len());
        let within = |setups: usize| {
            if all > 1 {
                format!(
                    " in {} of the {}",
                    words::count(setups as u128),
                    plural(all, "setup")
                )
            } else {
                String::new()
            }
        };
        let too_large = self
            .standings
            .iter()
            .find_map(|own| own.too_large)
            .map(|why| {
                let exact = if sweep.cast.party.len() == 1 {
                    ", and there are no exact figures"
                } else {
                    ""
                };
                format!(
                    "look-ahead is too-large{}{exact}. {}",
                    within(self.count(|own| own.too_large.is_some())),
                    sweep.too_large(why)
                )
            });
        let too_short = (0..sweep.strategies.len()).filter_map(|strategy| {
            let setups = self.count(|own| own.statuses[strategy] == Status::TooShort);
            (setups > 0).then(|| {
                format!(
                    "{} is too-short{}: its sessions are under the rules' minimum.",
                    sweep.strategy_name(strategy),
                    within(setups)
                )
            })
        });
        let heuristic = (sweep.cast.party.len() > 1
            && self.count(|own| own.too_large.is_none()) > 0)
            .then(|| HEURISTIC.to_owned());
        Some(
            Vec::from_iter(
                too_large
                    .into_iter()
                    .chain(too_short)
                    .chain(sweep.doubts())
                    .chain(heuristic),
            )
            .join(" "),
        )
        .filter(|text| !text.is_empty())
    }
}
