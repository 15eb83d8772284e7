// The tables that Tutelage worked out for this page. `script_data.rs` writes them, and
// `analysis/planner.rs` explains them.

/**
 * @typedef {object} Line One of the numbers that add up to a difficulty.
 * @property {string} label
 * @property {number} value
 */

/**
 * @typedef {object} Rung A session worth considering, whatever the pair.
 * @property {number} days
 * @property {boolean} committed
 * @property {Line[]} lines What it adds to the pair's difficulty.
 * @property {string} phrase For example, "43 days and commit".
 * @property {string | null} assumptions What advice to take it depends on.
 */

/**
 * @typedef {[
 *   chance: string, costText: string, cost: number, mostFee: number, teacherPays: string | null
 * ]} Odds With no fee. Past `mostFee`, the session is not worth taking.
 */

/**
 * @typedef {object} Choices
 * @property {Rung[]} rungs By rising length.
 * @property {number[][]} best By base shortfall, then by the last rung that fits: the best rung,
 *   counting from 1, or 0 if none is worth taking.
 * @property {string} noSession Why to buy when no session fits. It may have `{downtime}`.
 */

/**
 * @typedef {object} Sentences
 * @property {string} status
 * @property {string} odds It has `{chance}` and `{cost}`.
 * @property {string | null} outstandingPrice
 * @property {string | null} afterFailure
 * @property {string | null} cannotCommit It has `{inHand}`.
 * @property {string | null} failedCommitment
 * @property {string} doNotTrain
 * @property {string} notWorthIt
 * @property {boolean} canBuy
 * @property {FeeSentences} withFee
 */

/**
 * @typedef {object} FeeSentences For a teacher who takes a fee. Each has `{fee}`.
 * @property {string} counted
 * @property {string | null} cannotCommit It has `{inHand}` too.
 * @property {string | null} cannotTrain
 * @property {string} tooHigh
 */

/**
 * @typedef {object} AdviceTable For all the pairs that roll and pay alike.
 * @property {number} taught
 * @property {number} selfTaught
 * @property {Odds[]} uncommittedOdds By shortfall: the difficulty less the Training value.
 * @property {Odds[]} committedOdds
 * @property {Choices} anyLength
 * @property {Choices} wholeWeeks
 * @property {Sentences} sentences
 */

/**
 * @typedef {object} Pair
 * @property {number} lines An index into `pairLines`.
 * @property {[leastInHand: number, table: number][]} budgets By rising possibilities in hand.
 */

/**
 * @typedef {object} Tables
 * @property {string} rulesFingerprint
 * @property {string[]} pairKeys The controls whose values name a pair.
 * @property {number[]} addsThresholds
 * @property {Record<string, Pair>} pairs
 * @property {Line[][]} pairLines
 * @property {AdviceTable[]} adviceTables
 * @property {number} leastBaseShortfall
 * @property {number} leastShortfall
 * @property {number[]} dieTotals By shortfall.
 * @property {number[]} outstandingTotals By shortfall. Empty if such a success earns nothing.
 * @property {(Line & {key: string})[]} houseRows
 * @property {number} specialization
 * @property {number} mostDays
 * @property {string} modifierLabel
 * @property {string} withSpecialization
 * @property {Record<string, {roll: string, spending: string}>} teachers By the teacher's type.
 */

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Tables} */
export const tables = JSON.parse(element("tables").textContent ?? "");
