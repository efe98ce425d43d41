use gamespec_plugin::{Solver, Solvers};

/// Every solver, in the order in which they are tried. A new one needs a line here and nothing else.
pub fn solvers() -> Solvers {
    let solvers: Vec<Box<dyn Solver>> = vec![
        Box::new(gamespec_solver_winloss::WinLoss::default()),
        Box::new(gamespec_solver_grundy::Grundy::default()),
        Box::new(gamespec_solver_multiplayer::Multiplayer::default()),
        Box::new(gamespec_solver_pool::PoolSolver::default()),
        Box::new(gamespec_solver_pursuit::PursuitSolver::default()),
    ];
    solvers.into()
}
