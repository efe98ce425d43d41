//! The plots of the pursuers' convex hull and the paths of one trial.

use gamespec_diagnostic::{Message, message};
use gamespec_plugin::{Mark, Plot, PointLabel, Series, Shape};
use itertools::Itertools;

use super::number_format::format_rounded;
use crate::geometry::FloatPoint;
use crate::problem::Agent;
use crate::solution::Solution;
use crate::solve::Verdict;

type PlotPoint = (f64, f64);

/// If a path goes further from the start than this multiple of the start's radius, the start gets a plot of its own.
const MAX_RADIUS_RATIO: f64 = 4.0;
/// The plot of the start shows the paths up to this multiple of the start's radius.
const START_PLOT_RADIUS_RATIO: f64 = 1.3;

impl Solution {
    /// Returns the plot of the longest trial or of the escape, after a plot of the start if that would be too small.
    pub(crate) fn build_picture(&self, name: &str) -> Vec<Shape> {
        let problem = &self.problem;
        let is_one_dimensional = problem.dimensions == 1;
        let project_point =
            |time: f64, point: FloatPoint| (point.0[0], if is_one_dimensional { time } else { point.0[1] });
        let list_starts = |agents: &[Agent]| {
            agents.iter().map(|agent| project_point(0.0, agent.start.to_float())).collect_vec()
        };
        let create_label = |agent: &Agent| PointLabel {
            text: (*agent.name).into(),
            point: project_point(0.0, agent.start.to_float()),
        };
        let start_labels = problem.pursuers.iter().chain(&problem.evaders).map(create_label).collect();
        let (mut series, mut capture_labels) = (Vec::new(), Vec::new());
        let mut add_series = |name, mark, points| series.push(Series { name, mark, points });
        add_series(message!("picture-hull"), Mark::Area, compute_convex_hull(list_starts(&problem.pursuers)));
        add_series(message!("picture-pursuer-starts"), Mark::Markers, list_starts(&problem.pursuers));
        add_series(message!("picture-evader-starts"), Mark::Markers, list_starts(&problem.evaders));

        let mut title = vec![message!("picture-title", name, headline = self.format_headline())];
        let finished = self.trials.iter().filter_map(|trial| Some((trial, trial.duration?)));
        if let Some((trial, duration)) = finished.max_by(|a, b| a.1.total_cmp(&b.1)) {
            title.push(message!(
                "picture-trial",
                policy = trial.evader_policy,
                time = format_rounded(duration)
            ));
            for agent in 0..problem.list_agents().count() {
                let path =
                    trial.samples.iter().map(|(time, points)| project_point(*time, points[agent])).collect();
                let is_pursuer = agent < problem.pursuers.len();
                if is_pursuer {
                    add_series(message!("picture-pursuer-paths"), Mark::Line, path)
                } else {
                    add_series(message!("picture-evader-paths"), Mark::DashedLine, path)
                }
            }
            capture_labels.extend(trial.captures.iter().map(|capture| {
                let (pursuer, evader) =
                    (&problem.pursuers[capture.pursuer].name, &problem.evaders[capture.evader].name);
                PointLabel {
                    text: message!("picture-capture-label", pursuer, evader),
                    point: project_point(capture.time, capture.position),
                }
            }));
            add_series(
                message!("picture-capture"),
                Mark::Markers,
                capture_labels.iter().map(|label| label.point).collect(),
            );
        } else if let Verdict::Escape(escape) = &self.verdict {
            let distances = problem
                .list_agents()
                .map(|agent| (&agent.start - &problem.evaders[0].start).to_float().length());
            let time = Some(distances.fold(0.0, f64::max)).filter(|&distance| distance > 0.0).unwrap_or(1.0);
            let displacement = escape.direction.to_float().normalize() * time;
            for start in problem.evaders.iter().map(|evader| evader.start.to_float()) {
                add_series(
                    message!("picture-escape"),
                    Mark::DashedLine,
                    vec![project_point(0.0, start), project_point(time, start + displacement)],
                );
            }
        }
        if problem.dimensions > 2 {
            title.push(message!("picture-projection", dimensions = problem.dimensions));
        }
        let y_title = if is_one_dimensional { message!("picture-time-axis") } else { "y".into() };
        let plot = Plot {
            title: Message::join(title, " "),
            x_title: "x".into(),
            y_title,
            same_scale: !is_one_dimensional,
            series,
            labels: capture_labels,
        };
        add_start(plot, start_labels).into_iter().map(Shape::Plot).collect()
    }
}

fn measure_distance(a: PlotPoint, b: PlotPoint) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// Adds `start_labels` to `plot`. If their points are too close together at its scale, they go into an enlarged plot
/// of the start instead, which comes first.
fn add_start(mut plot: Plot, start_labels: Vec<PointLabel>) -> Vec<Plot> {
    let find_middle = |get_coordinate: fn(&PointLabel) -> f64| {
        start_labels
            .iter()
            .map(get_coordinate)
            .minmax()
            .into_option()
            .map_or(0.0, |(min, max)| min.midpoint(max))
    };
    let centre = (find_middle(|label| label.point.0), find_middle(|label| label.point.1));
    let radius = start_labels.iter().map(|label| measure_distance(label.point, centre)).fold(0.0, f64::max);
    let mut points = plot.series.iter().flat_map(|series| &series.points);
    if radius == 0.0 || points.all(|&point| measure_distance(point, centre) <= radius * MAX_RADIUS_RATIO) {
        plot.labels.splice(..0, start_labels);
        return vec![plot];
    }
    let clip = |series: &Series| Series {
        points: clip_series(series, centre, radius * START_PLOT_RADIUS_RATIO),
        ..series.clone()
    };
    let start_plot = Plot {
        title: message!("picture-start-title"),
        series: plot.series.iter().map(clip).filter(|series| !series.points.is_empty()).collect(),
        labels: start_labels,
        ..plot.clone()
    };
    plot.labels.insert(0, PointLabel { text: message!("picture-start-label"), point: centre });
    vec![start_plot, plot]
}

/// Returns the points of `series` within `radius` of `centre`. A path ends near the point where it first leaves.
fn clip_series(series: &Series, centre: PlotPoint, radius: f64) -> Vec<PlotPoint> {
    let is_inside = |point: &PlotPoint| measure_distance(*point, centre) <= radius;
    if series.mark == Mark::Markers {
        return series.points.iter().copied().filter(is_inside).collect();
    }
    let mut points = series.points.iter().copied().take_while(is_inside).collect_vec();
    if let (Some(&inner), Some(&outer)) = (points.last(), series.points.get(points.len())) {
        let [inner_distance, outer_distance] = [inner, outer].map(|point| measure_distance(point, centre));
        let fraction = (radius - inner_distance) / (outer_distance - inner_distance);
        points.push((inner.0 + fraction * (outer.0 - inner.0), inner.1 + fraction * (outer.1 - inner.1)));
    }
    points
}

/// Returns the vertices of the convex hull in order, by Andrew's monotone chain algorithm.
fn compute_convex_hull(mut points: Vec<PlotPoint>) -> Vec<PlotPoint> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let chain = |points: &mut dyn Iterator<Item = &PlotPoint>| {
        let mut chain: Vec<PlotPoint> = Vec::new();
        for &next in points {
            while let [.., a, b] = chain[..]
                && (b.0 - a.0) * (next.1 - a.1) <= (b.1 - a.1) * (next.0 - a.0)
            {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}
