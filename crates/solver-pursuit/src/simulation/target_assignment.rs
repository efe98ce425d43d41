//! Assigns each pursuer's target, and reassigns it at arrivals and captures.

use itertools::Itertools;

use super::Simulation;
use crate::geometry::{ArrivalBound, FloatPoint};
use crate::solve::{Elimination, Method, Relay, RelayParameters};
use crate::work::WorkBudget;

/// Bounds the search for waypoints in an elimination, which rounding errors can prevent from succeeding.
const MAX_DOUBLING_COUNT: i32 = 100;

#[derive(Clone)]
pub(super) enum TargetAssignment {
    /// No target changes.
    Fixed,
    Relay(Relay, Phase),
    Elimination(Elimination),
}

/// Phases 1, 2, 3A and 3B of a relay. The index is the member whose remaining fraction first reached eta.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Approach,
    Turn(usize),
    AllSwitch,
    Pincer(usize),
}

impl TargetAssignment {
    /// Returns the `remaining_fraction` of `pursuer` at which its next event occurs.
    pub(super) fn get_next_event_fraction(&self, pursuer: usize) -> f64 {
        match self {
            Self::Relay(relay, Phase::Approach) if relay.team.contains(&pursuer) => relay.parameters.eta,
            _ => 0.0,
        }
    }
}

impl Simulation {
    pub(super) fn assign_initial_targets(&mut self, method: &Method) {
        match method {
            Method::Immediate => {}
            Method::Direct(direct) => {
                direct.targets.iter().for_each(|&(pursuer, evader)| self.assign_evader(&[pursuer], evader))
            }
            Method::Relay(relay) => {
                self.assign_evader(&relay.team, relay.evaders[0]);
                self.assignment = self.begin_relay(relay.clone());
            }
            Method::Elimination(elimination) => self.assignment = self.begin_stage(elimination.clone()),
        }
    }

    /// Handles an arrival, or a capture by `captor` that does not end the pursuit. Returns whether the assignment
    /// changed.
    pub(super) fn update_targets(&mut self, captor: Option<usize>) -> bool {
        let next = match (&self.assignment, captor) {
            (TargetAssignment::Relay(relay, phase), Some(captor)) => {
                Some(self.reassign_after_capture(relay.clone(), *phase, captor))
            }
            (TargetAssignment::Relay(relay, phase), None) => self.advance_phase(relay.clone(), *phase),
            (TargetAssignment::Elimination(elimination), _) => self.advance_stage(elimination.clone()),
            (TargetAssignment::Fixed, _) => None,
        };
        next.map(|assignment| self.assignment = assignment).is_some()
    }

    fn assign_evader(&mut self, pursuers: &[usize], evader: usize) {
        for &pursuer in pursuers {
            self.movers[pursuer].set_target(self.evaders[evader], Some(evader));
        }
    }

    /// Returns the point on the line through the two evaders that lies `mu` times their distance beyond `second`.
    fn extrapolate_evaders(&self, [first, second]: [usize; 2], mu: f64) -> FloatPoint {
        self.evaders[second] + (self.evaders[second] - self.evaders[first]) * mu
    }

    /// The team's target must already be the first evader.
    fn begin_relay(&mut self, relay: Relay) -> TargetAssignment {
        let waypoint = self.extrapolate_evaders(relay.evaders, relay.parameters.mu);
        self.movers[relay.spare].set_target(waypoint, None);
        TargetAssignment::Relay(relay, Phase::Approach)
    }

    fn advance_phase(&mut self, relay: Relay, phase: Phase) -> Option<TargetAssignment> {
        let Relay { ref team, spare, evaders, parameters: RelayParameters { eta, mu, .. }, .. } = relay;
        let nearest_member =
            team.iter().copied().find(|&member| self.movers[member].remaining_fraction <= eta);
        let next = match (phase, nearest_member, self.movers[spare].remaining_fraction == 0.0) {
            (Phase::Approach, Some(a), _) => {
                let waypoint = self.extrapolate_evaders(evaders, 2.0 * mu) + self.movers[a].offset;
                self.movers[spare].set_target(waypoint, None);
                Phase::Turn(a)
            }
            (Phase::Approach, None, true) => {
                self.assign_evader(team, evaders[1]);
                self.assign_evader(&[spare], evaders[1]);
                Phase::AllSwitch
            }
            (Phase::Turn(a), _, true) => {
                self.assign_evader(&[a, spare], evaders[1]);
                Phase::Pincer(a)
            }
            _ => return None,
        };
        Some(TargetAssignment::Relay(relay, next))
    }

    fn reassign_after_capture(&mut self, mut relay: Relay, phase: Phase, captor: usize) -> TargetAssignment {
        let continuations = relay.continuations.take().expect("only a double relay goes on after a capture");
        match phase {
            Phase::Turn(a) | Phase::Pincer(a) if captor == a || captor == relay.spare => {
                let member = relay.team.iter().position(|&member| member == a).expect("it is of the team");
                relay.team.remove(member);
                relay.parameters = continuations.without[member];
                if captor == relay.spare {
                    relay.spare = a;
                }
            }
            Phase::AllSwitch if captor == relay.spare => {
                relay.spare = relay.team.remove(0);
                relay.parameters = continuations.swapped;
                relay.evaders.reverse();
            }
            _ => {
                relay.team.retain(|&member| member != captor);
                return TargetAssignment::Relay(relay, phase);
            }
        }
        self.begin_relay(relay)
    }

    fn begin_stage(&mut self, elimination: Elimination) -> TargetAssignment {
        let Elimination { team, spares, evaders } = &elimination;
        self.assign_evader(team, evaders[0]);
        let waypoints = |mu| {
            evaders[1..].iter().map(|&other| self.extrapolate_evaders([evaders[0], other], mu)).collect_vec()
        };
        let is_spanning = |waypoints: &Vec<FloatPoint>| {
            let spares = spares
                .iter()
                .zip(waypoints)
                .map(|(&spare, &waypoint)| self.movers[spare].get_position() - waypoint);
            let offsets = team.iter().map(|&member| self.movers[member].offset).chain(spares);
            let bound = offsets.fold(ArrivalBound::default(), |bound, offset| {
                bound.with_mover([offset.to_exact(self.dimensions)], false)
            });
            bound.is_positively_spanning(&WorkBudget::new(&|| ())).unwrap_or(false)
        };
        let waypoints = (0..MAX_DOUBLING_COUNT)
            .map(|doublings| waypoints(2f64.powi(doublings)))
            .find_or_first(is_spanning);
        for (&spare, waypoint) in spares.iter().zip(waypoints.unwrap_or_default()) {
            self.movers[spare].set_target(waypoint, None);
        }
        TargetAssignment::Elimination(elimination)
    }

    fn advance_stage(&mut self, mut elimination: Elimination) -> Option<TargetAssignment> {
        let arrived =
            elimination.spares.iter().position(|&spare| self.movers[spare].remaining_fraction == 0.0)?;
        elimination.team.push(elimination.spares.remove(arrived));
        elimination.evaders.remove(0);
        Some(self.begin_stage(elimination))
    }
}
