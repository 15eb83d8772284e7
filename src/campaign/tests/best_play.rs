//! Look-ahead, exact and approximate, held against the rules and against answers found otherwise.

use proptest::prelude::*;

use super::brute_force;
use crate::campaign::party::Party;
use crate::campaign::policy::Policy;
use crate::campaign::testing::any_small_campaign;
use crate::testing::{any_rules, seeded};

fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-9 * expected.abs().max(1.0)
}

fn exact_total_cost(policy: &Policy<'_>) -> f64 {
    policy.exact_figures(&|_| ()).unwrap().party.total_cost
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_solver_equals_a_brute_force(campaign in any_small_campaign(), rules in any_rules()) {
        let party = Party::of(&campaign, &rules);
        let solved = exact_total_cost(&Policy::look_ahead(&party, None, &|_| ()));
        let expected = brute_force::least_total_cost(&party);
        prop_assert!(is_close(solved, expected), "{solved} for {expected}");
    }
}
