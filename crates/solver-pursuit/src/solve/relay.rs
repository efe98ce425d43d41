//! The relay against two evaders, and the double relay that makes two captures.
//!
//! The time bounds require only that the computed radii are finite. A covering team guarantees that for some eta
//! and mu, so the searches for them terminate.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::reduced_problem::ReducedProblem;
use crate::geometry::{ArrivalBound, Point};
use crate::work::{BudgetExhausted, WorkBudget};

#[derive(Clone, Copy)]
pub(crate) struct RelayParameters {
    /// The remaining fraction of a member's distance at which the spare changes its waypoint.
    pub eta: f64,
    /// The distance of the spare's waypoint beyond the second evader, as a multiple of the distance between the
    /// evaders.
    pub mu: f64,
    pub time: f64,
}

#[derive(Clone)]
pub(crate) struct Relay {
    pub team: Vec<usize>,
    pub spare: usize,
    /// The team's first target, and the other evader.
    pub evaders: [usize; 2],
    pub parameters: RelayParameters,
    pub continuations: Option<Continuations>,
}

/// The relays that make the second capture, if the first capture removes a pursuer that the first relay needs.
#[derive(Clone)]
pub(crate) struct Continuations {
    /// For each member, the relay of the team without it.
    pub without: Vec<RelayParameters>,
    /// After a capture by the spare in phase 3A: the evaders exchange roles, and the first member becomes the
    /// spare.
    pub swapped: RelayParameters,
}

impl Relay {
    pub(crate) fn compute_time_bound(&self) -> f64 {
        let continuations = self
            .continuations
            .iter()
            .flat_map(|continuations| continuations.without.iter().chain([&continuations.swapped]));
        self.parameters.time + continuations.map(|continuation| continuation.time).fold(0.0, f64::max)
    }
}

pub(super) fn find_strategy(
    reduced: &ReducedProblem,
    work: &WorkBudget,
) -> Result<Option<Relay>, BudgetExhausted> {
    if reduced.pursuers_needed > 2 {
        return Ok(None);
    }
    let has_budget = work.start_improvement_budget();
    let mut best: Option<Relay> = None;
    for (&spare, sites) in
        reduced.free_pursuers.iter().rev().cartesian_product((0..reduced.sites.len()).permutations(2))
    {
        if best.is_some() && !has_budget() {
            break;
        }
        let best_time = best.as_ref().map_or(f64::INFINITY, Relay::compute_time_bound);
        match try_relay(reduced, spare, [sites[0], sites[1]], best_time, work) {
            Ok(result) => best = result.or(best),
            Err(error) => return best.map(Some).ok_or(error),
        }
    }
    Ok(best)
}

fn try_relay(
    reduced: &ReducedProblem,
    spare: usize,
    sites: [usize; 2],
    best_time: f64,
    work: &WorkBudget,
) -> Result<Option<Relay>, BudgetExhausted> {
    let team = reduced.free_pursuers.iter().copied().filter(|&pursuer| pursuer != spare).collect_vec();
    if !reduced.covers_all_directions(&team, &sites, reduced.pursuers_needed, work)? {
        return Ok(None);
    }
    let start = |pursuer: usize| vec![reduced.vectors[reduced.get_pair_index(pursuer, sites[0])].clone()];
    let geometry = RelayGeometry {
        team: team.iter().copied().map(start).collect(),
        spare: start(spare),
        evader_offset: reduced.sites[sites[0]].point - reduced.sites[sites[1]].point,
        may_lose_member: reduced.pursuers_needed == 2,
    };
    let exact = geometry.find_parameters(work)?;
    if exact.time >= best_time {
        return Ok(None);
    }
    let continuations =
        geometry.may_lose_member.then(|| geometry.find_continuations(&exact, work)).transpose()?;
    let relay = Relay {
        team,
        spare,
        evaders: sites.map(|site| reduced.sites[site].evader),
        parameters: exact.to_float(),
        continuations,
    };
    Ok((relay.compute_time_bound() < best_time).then_some(relay))
}

/// The vertices of a polytope that contains a point.
type Corners = Vec<Point>;

/// The initial state of a relay, relative to the first evader. The team covers both evaders.
struct RelayGeometry {
    /// The vectors along which the members approach the first evader.
    team: Vec<Corners>,
    spare: Corners,
    /// The vector c from the second evader to the first.
    evader_offset: Point,
    /// Whether one member may leave the team during the relay.
    may_lose_member: bool,
}

struct ExactParameters {
    eta: BigRational,
    mu: BigRational,
    time: f64,
}

impl ExactParameters {
    fn to_float(&self) -> RelayParameters {
        let to_float = |x: &BigRational| x.to_f64().unwrap_or_default();
        RelayParameters { eta: to_float(&self.eta), mu: to_float(&self.mu), time: self.time }
    }
}

impl RelayGeometry {
    fn find_parameters(&self, work: &WorkBudget) -> Result<ExactParameters, BudgetExhausted> {
        let two = BigRational::from_integer(2.into());
        let members = || 0..self.team.len();
        let mut eta = two.recip();
        while !are_all_spanning(
            members()
                .map(|a| self.build_team_bound(a).with_mover(self.list_switched_corners(a, &eta), false)),
            work,
        )? {
            eta /= &two;
        }
        let mut mu = BigRational::one();
        while !are_all_spanning(
            members().map(|a| self.build_turn_bound(a, &mu)).chain([self.build_approach_bound(&mu)]),
            work,
        )? {
            mu *= &two;
        }
        let first = compute_max_radius([self.build_approach_bound(&mu)], work)?;
        let second = compute_max_radius(members().map(|a| self.build_turn_bound(a, &mu)), work)?;
        let all_switch = compute_max_radius([self.build_all_switch_bound(&eta, &mu)], work)?;
        let pincer = compute_max_radius(members().map(|a| self.build_pincer_bound(a, &eta, &mu)), work)?;
        let time = (self.team.len() + 1) as f64 * (first + all_switch.max(second + pincer));
        Ok(ExactParameters { eta, mu, time })
    }

    /// Phase 1.
    fn build_approach_bound(&self, mu: &BigRational) -> ArrivalBound {
        let waypoint = self.get_first_waypoint(mu);
        self.build_member_bound(|_| true).with_mover(self.spare.iter().map(|spare| spare - &waypoint), false)
    }

    /// Phase 2, after member `a` has reached eta.
    fn build_turn_bound(&self, a: usize, mu: &BigRational) -> ArrivalBound {
        let from = self.spare.iter().cloned().chain([self.get_first_waypoint(mu)]);
        let to = self.team[a].iter().map(|z| self.get_second_waypoint(z, mu));
        self.build_team_bound(a).with_mover(from.cartesian_product(to).map(|(from, to)| &from - &to), false)
    }

    /// Phase 3A.
    fn build_all_switch_bound(&self, eta: &BigRational, mu: &BigRational) -> ArrivalBound {
        let team = (0..self.team.len()).map(|member| self.list_early_switched_corners(member, eta));
        let team = team
            .fold(ArrivalBound::default(), |bound, corners| bound.with_mover(corners, self.may_lose_member));
        team.with_mover([&self.get_first_waypoint(mu) + &self.evader_offset], false)
    }

    /// Phase 3B.
    fn build_pincer_bound(&self, a: usize, eta: &BigRational, mu: &BigRational) -> ArrivalBound {
        self.build_member_bound(|member| member != a)
            .with_mover(self.list_switched_corners(a, eta).chain([self.evader_offset.clone()]), false)
            .with_mover(
                self.team[a].iter().map(|z| &self.get_second_waypoint(z, mu) + &self.evader_offset),
                false,
            )
    }

    fn find_continuations(
        &self,
        parameters: &ExactParameters,
        work: &WorkBudget,
    ) -> Result<Continuations, BudgetExhausted> {
        let (mu, origin) = (&parameters.mu, Point::origin(self.evader_offset.0.len()));
        let without = |a: usize| {
            let mut team = self.team.clone();
            let z = team.remove(a).remove(0);
            let spare = [
                self.spare[0].clone(),
                self.get_first_waypoint(mu),
                self.get_second_waypoint(&z, mu),
                origin.clone(),
                -&self.evader_offset,
                z,
            ]
            .into();
            Ok(Self { team, spare, evader_offset: self.evader_offset.clone(), may_lose_member: false }
                .find_parameters(work)?
                .to_float())
        };
        let swapped = Self {
            team: (1..self.team.len())
                .map(|member| self.list_early_switched_corners(member, &parameters.eta))
                .collect(),
            spare: vec![&self.team[0][0] + &self.evader_offset, self.evader_offset.clone(), origin.clone()],
            evader_offset: -&self.evader_offset,
            may_lose_member: false,
        };
        Ok(Continuations {
            without: (0..self.team.len()).map(without).try_collect()?,
            swapped: swapped.find_parameters(work)?.to_float(),
        })
    }

    fn build_member_bound(&self, predicate: impl Fn(usize) -> bool) -> ArrivalBound {
        let members = (0..self.team.len()).filter(|&member| predicate(member));
        members.fold(ArrivalBound::default(), |bound, member| {
            bound.with_mover(self.team[member].clone(), self.may_lose_member)
        })
    }

    /// The whole team, with member `a` guaranteed to be present.
    fn build_team_bound(&self, a: usize) -> ArrivalBound {
        self.build_member_bound(|member| member != a).with_mover(self.team[a].clone(), false)
    }

    /// Returns the corners of the vector from the second evader to `member` at `remaining_fraction`.
    fn list_switched_corners(
        &self,
        member: usize,
        remaining_fraction: &BigRational,
    ) -> impl Iterator<Item = Point> {
        self.team[member].iter().map(move |z| &self.evader_offset + &(z * remaining_fraction))
    }

    /// Returns the same corners for any remaining fraction from `eta` to 1.
    fn list_early_switched_corners(&self, member: usize, eta: &BigRational) -> Corners {
        self.list_switched_corners(member, eta)
            .chain(self.list_switched_corners(member, &BigRational::one()))
            .collect()
    }

    /// Returns the spare's first target, w0.
    fn get_first_waypoint(&self, mu: &BigRational) -> Point {
        &self.evader_offset * &-(mu + BigRational::one())
    }

    /// Returns the spare's second target, wa.
    fn get_second_waypoint(&self, z: &Point, mu: &BigRational) -> Point {
        z + &self.get_first_waypoint(&(mu + mu))
    }
}

fn are_all_spanning(
    bounds: impl Iterator<Item = ArrivalBound>,
    work: &WorkBudget,
) -> Result<bool, BudgetExhausted> {
    bounds
        .map(|bound| bound.is_positively_spanning(work))
        .process_results(|mut results| results.all(|is_spanning| is_spanning))
}

fn compute_max_radius(
    bounds: impl IntoIterator<Item = ArrivalBound>,
    work: &WorkBudget,
) -> Result<f64, BudgetExhausted> {
    bounds.into_iter().try_fold(0.0, |max_radius, bound| {
        Ok(bound.compute_radius(work)?.unwrap_or(f64::INFINITY).max(max_radius))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Agent, PursuitProblem};

    /// Fixes the spare, since the search may find a better one than the reference bounds assume.
    #[test]
    fn bounds_with_the_last_pursuer_as_the_spare() {
        let create_agents = |points: &[&[i64]]| {
            let start =
                |point: &[i64]| Point(point.iter().map(|&x| BigRational::from_integer(x.into())).collect());
            points
                .iter()
                .map(|point| Agent { name: "".into(), statement: 0, start: start(point) })
                .collect_vec()
        };
        let (plane, space): (&[&[i64]], &[&[i64]]) = (&[&[3, 0], &[-3, 0]], &[&[3, 0, 0], &[-3, 0, 0]]);
        let cases: [(&[&[i64]], _, _, _); 3] = [
            (&[&[0, 1], &[0, -1], &[0, 2]], plane, 1, [0.5, 1.0, 860.000437, 860.000437]),
            (
                &[&[0, 1, 0], &[0, -1, 1], &[0, -1, -1], &[0, -1, 0]],
                space,
                1,
                [0.25, 1.0, 1629.290264, 1629.290264],
            ),
            (
                &[&[0, 1], &[0, 2], &[0, -1], &[0, -2], &[0, 3]],
                plane,
                2,
                [0.5, 2.0, 3045.369891, 25007.992575],
            ),
        ];
        for (pursuers, evaders, captures, expected) in cases {
            let (dimensions, spare) = (evaders[0].len(), pursuers.len() - 1);
            let problem = PursuitProblem {
                dimensions,
                pursuers: create_agents(pursuers),
                evaders: create_agents(evaders),
                required_captures: captures,
                distinct: false,
            };
            let work = WorkBudget::new(&|| ());
            let reduced = ReducedProblem::new(&problem, &work).unwrap().unwrap();
            let relay = try_relay(&reduced, spare, [0, 1], f64::INFINITY, &work).unwrap().unwrap();
            let result = [
                relay.parameters.eta,
                relay.parameters.mu,
                relay.parameters.time,
                relay.compute_time_bound(),
            ];
            assert!(result.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{result:?}");
        }
    }
}
