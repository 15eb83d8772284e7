//! Strategies played on the same luck, with their differences taken trial by trial.

use fearless_simd::{Level, Simd, dispatch};

use super::figures::TOTAL_COST;
use super::lanes::LANES;
use super::luck::Fortune;
use super::play::Game;
use super::player::Player;
use super::tally::{self, Record, Scores, Sums};
use crate::dice::seed::Seed;
use crate::engine::interval::{self, Estimate};
use crate::engine::rounds::{Chunk, Chunked, Effort, Stop};

/// One figure of one player, less that of another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    pub figure: usize,
    pub players: [usize; 2],
}

pub struct Contest<'a> {
    /// One or more. Their campaigns may differ in nothing but the rules.
    pub players: Vec<&'a Player<'a>>,
    pub gaps: Vec<Gap>,
    pub seed: u64,
    pub level: Level,
}

#[derive(Debug, Default, PartialEq)]
pub struct Tally {
    pub trials: u64,
    /// By player.
    pub records: Vec<Record>,
    gaps: Vec<Sums>,
}

impl Contest<'_> {
    /// With a precision, all stop once every total cost has reached it.
    pub fn run(&self, effort: Effort, progress: &(dyn Fn(u64) + Sync)) -> (Tally, Stop) {
        let width = |tally: &Tally| {
            let costs = self
                .players
                .iter()
                .zip(&tally.records)
                .map(|(player, record)| record.of_party(player, TOTAL_COST, tally.trials));
            costs
                .filter(|cost| cost.value > 0.0)
                .map(|cost| cost.half_width() / cost.value)
                .fold(0.0, f64::max)
        };
        let (tally, _, stop) = effort.run(self, Seed::new(self.seed), width, progress);
        (tally, stop)
    }

    /// One of the gaps, with its interval at the normal quantile `z`.
    pub fn estimate(&self, tally: &Tally, gap: usize, z: f64) -> Estimate {
        let Gap { figure, players } = self.gaps[gap];
        let [this, other] = players.map(|player| (self.players[player], &tally.records[player]));
        if this.0.is_twin(other.0) {
            return Estimate::fixed(0.0);
        }
        let [own, less] = [this, other]
            .map(|(player, record)| record.of_party(player, figure, tally.trials).value);
        let unit = if figure == TOTAL_COST {
            self.gap_parts()
        } else {
            1.0
        };
        let reach = this
            .1
            .reach(this.0, figure)
            .max(other.1.reach(other.0, figure));
        let margin = interval::margin_at(
            z,
            tally.gaps[gap].variance(tally.trials) / (unit * unit),
            tally.trials,
            reach,
        );
        Estimate {
            value: own - less,
            low: own - less - margin,
            high: own - less + margin,
        }
    }

    /// Dearer rules may count in coarser parts, and a gap is taken in the coarsest.
    fn gap_parts(&self) -> f64 {
        self.players
            .iter()
            .map(|player| tally::parts(player.party))
            .fold(f64::INFINITY, f64::min)
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, chunk: Chunk, tally: &mut Tally) {
        let party = self.players[0].party;
        let fortune = Fortune::new(party.campaign, self.seed);
        let (mut luck, mut games) = (
            fortune.blank(),
            Vec::from_iter(self.players.iter().map(|player| Game::new(player))),
        );
        let mut scores: Vec<Scores> = vec![[[0; LANES]; 8]; games.len()];
        let (parts, coarsest) = (
            Vec::from_iter(self.players.iter().map(|player| tally::parts(player.party))),
            self.gap_parts(),
        );
        for done in (0..chunk.trials).step_by(LANES) {
            let lanes = LANES.min((chunk.trials - done) as usize);
            for game in &mut games {
                game.start(lanes);
            }
            for adventure in 0..party.adventures() {
                if games.iter().all(Game::is_over) {
                    break;
                }
                fortune.draw(chunk.first + done, adventure, &mut luck);
                for game in &mut games {
                    game.play(simd, &fortune, &luck, &mut ());
                }
            }
            for (player, scores) in scores.iter_mut().enumerate() {
                tally.records[player].add(&games[player], lanes, parts[player], scores);
                if parts[player] > coarsest {
                    scores[TOTAL_COST] =
                        scores[TOTAL_COST].map(|cost| cost / (parts[player] / coarsest) as u64);
                }
            }
            for (gap, sums) in self.gaps.iter().zip(&mut tally.gaps) {
                let [this, other] = gap
                    .players
                    .map(|player| &scores[player][gap.figure][..lanes]);
                sums.add(
                    this.iter()
                        .zip(other)
                        .map(|(&this, &other)| this as i64 - other as i64),
                );
            }
        }
    }
}

impl Chunked for Contest<'_> {
    type Sums = Tally;

    fn chunk_size(&self) -> u64 {
        4096
    }

    fn play_chunk(&self, chunk: Chunk, tally: &mut Tally) {
        if tally.trials == 0 {
            tally.records = self
                .players
                .iter()
                .map(|player| Record::blank(player.party))
                .collect();
            tally.gaps = vec![Sums::default(); self.gaps.len()];
        }
        tally.trials += chunk.trials;
        dispatch!(self.level, simd => self.play(simd, chunk, tally));
    }

    fn add_up(tally: &mut Tally, other: &Tally) {
        if tally.trials == 0 {
            (tally.records, tally.gaps) = (other.records.clone(), other.gaps.clone());
        } else {
            tally
                .records
                .iter_mut()
                .zip(&other.records)
                .for_each(|(own, other)| own.merge(other));
            tally
                .gaps
                .iter_mut()
                .zip(&other.gaps)
                .for_each(|(own, other)| own.merge(*other));
        }
        tally.trials += other.trials;
    }
}
