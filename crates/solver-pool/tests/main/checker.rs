//! An independent checker that simulates the payout and uses none of the solver's formulas.

use crate::fixture::PoolFixture;

const TOLERANCE: f64 = 1e-9;

impl PoolFixture {
    /// Returns the probability and the bettor's net gain for each outcome with a positive chance.
    fn list_gains(&self, stakes: &[f64]) -> Vec<(f64, f64)> {
        let total_stake = stakes.iter().sum::<f64>();
        let payout = (self.outcomes.iter().map(|outcome| outcome.0).sum::<f64>() + total_stake)
            * (1.0 - self.take / 100.0);
        let gain = |(&(others, chance), &stake): (&(f64, f64), &f64)| {
            (chance / 100.0, if stake > 0.0 { payout * stake / (others + stake) } else { 0.0 } - total_stake)
        };
        self.outcomes.iter().zip(stakes).map(gain).filter(|(chance, _)| *chance > 0.0).collect()
    }

    pub(crate) fn compute_expected_profit(&self, stakes: &[f64]) -> f64 {
        self.list_gains(stakes).iter().map(|(chance, gain)| chance * gain).sum()
    }

    /// Returns negative infinity if the stakes exceed the bankroll.
    pub(crate) fn compute_log_growth(&self, stakes: &[f64]) -> f64 {
        let bankroll = self.bankroll.unwrap();
        if stakes.iter().sum::<f64>() > bankroll + TOLERANCE {
            return f64::NEG_INFINITY;
        }
        self.list_gains(stakes)
            .iter()
            .map(|(chance, gain)| chance * (1.0 + gain / bankroll).max(0.0).ln())
            .sum()
    }

    pub(crate) fn is_allowed(&self, stakes: &[f64]) -> bool {
        let min_stake = self.min.or(self.step).unwrap_or(0.0);
        let is_stake_allowed = |&stake: &f64| {
            let is_on_grid =
                |step: f64| ((stake - min_stake) / step - ((stake - min_stake) / step).round()).abs() < 1e-6;
            stake >= min_stake - TOLERANCE
                && self.step.is_none_or(is_on_grid)
                && self.fixed.is_none_or(|fixed| stake == fixed)
        };
        let bets = || stakes.iter().filter(|&&stake| stake != 0.0);
        bets().all(is_stake_allowed)
            && (self.fixed.is_none() || bets().count() <= 1)
            && self.budget.is_none_or(|budget| stakes.iter().sum::<f64>() <= budget + TOLERANCE)
    }

    /// Returns the first of `alternatives` that is allowed and has a higher `score` than `stakes`.
    pub(crate) fn find_better_stakes(
        &self,
        stakes: &[f64],
        score: fn(&Self, &[f64]) -> f64,
        mut alternatives: impl Iterator<Item = Vec<f64>>,
    ) -> Option<Vec<f64>> {
        assert!(self.is_allowed(stakes), "{stakes:?} is not allowed in {self:?}");
        let own_score = score(self, stakes);
        assert!(own_score.is_finite(), "{stakes:?} scores {own_score} in {self:?}");
        alternatives
            .find(|alternative| self.is_allowed(alternative) && score(self, alternative) > own_score + 1e-8)
    }
}

#[test]
fn checker_rejects_suboptimal_and_disallowed_stakes() {
    let coin = PoolFixture::from_outcomes(&[(10.0, 50.0), (90.0, 50.0)]);
    let alternatives = || (0..60).map(|stake| vec![f64::from(stake), 0.0]);
    assert!(
        coin.find_better_stakes(&[40.0, 0.0], PoolFixture::compute_expected_profit, alternatives()).is_some()
    );
    assert!(
        coin.find_better_stakes(&[20.0, 0.0], PoolFixture::compute_expected_profit, alternatives()).is_none()
    );
    let limited = PoolFixture { min: Some(5.0), step: Some(2.0), budget: Some(14.0), ..coin };
    assert!(limited.is_allowed(&[9.0, 5.0]));
    assert!(![[3.0, 0.0], [6.0, 0.0], [9.0, 7.0]].iter().any(|stakes| limited.is_allowed(stakes)));
}
