//! What a Torg skill costs.

/// A skill's prices as the rules list them, before anything about the student counts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ListedPrice {
    pub taught: i32,
    pub self_taught: i32,
}

/// What the first add in a skill costs, in possibilities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Price {
    pub taught: i32,
    /// The taught price after an outstanding success.
    pub outstanding: i32,
    pub self_taught: i32,
    /// All that a committed student pays after a failure.
    pub failed_commitment: i32,
}

/// How a session's check turned out, as far as the price depends on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SessionResult {
    Failure,
    /// A success that earns no discount.
    Success,
    /// A success that beats the difficulty by enough to earn a discount.
    Outstanding,
}

impl SessionResult {
    pub const ALL: [Self; 3] = [Self::Success, Self::Outstanding, Self::Failure];

    pub fn is_success(self) -> bool {
        self != Self::Failure
    }
}

impl Price {
    /// What a student must have in hand to take a session. One who commits must be able to pay
    /// for a failure.
    #[inline(always)]
    pub fn needed(self, committed: bool) -> i32 {
        if committed {
            self.taught.max(self.failed_commitment)
        } else {
            self.taught
        }
    }

    /// The same, for a session with a teacher's `fee`. The fee is paid as the session starts.
    #[inline(always)]
    pub fn needed_with_fee(self, committed: bool, fee: i32) -> i32 {
        fee + self.needed(committed)
    }

    /// What an outstanding success saves.
    #[inline(always)]
    pub fn discount(self) -> i32 {
        self.taught - self.outstanding
    }

    /// The most that the skill can come to.
    pub fn dearest(self) -> i32 {
        self.needed(true)
    }
}

choice! {
    /// How a Torg skill can be used without training, which sets its difficulty and its price.
    ///
    /// ```
    /// let mut setup = tutelage::Training::default();
    /// setup.unskilled_use = tutelage::UnskilledUse::Barred;
    /// assert_eq!(tutelage::odds(setup, &Default::default())?.difficulty(), Some(12));
    /// # Ok::<(), tutelage::Error>(())
    /// ```
    pub enum UnskilledUse {
        /// Anyone can try it.
        Normal = "normal",
        /// Anyone can try it, at a penalty.
        Penalty = "penalty",
        /// It cannot be used without an add.
        Barred = "barred",
    }
}
