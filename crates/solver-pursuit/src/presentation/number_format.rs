//! Formats times and distances.

pub(super) fn format_rounded(number: f64) -> String {
    format_with_rounding(number, f64::round)
}

/// Formats `number` with two decimals, or more if three significant digits need them. Pass `f64::ceil` as `round`
/// for an upper bound, and `f64::floor` for a lower bound.
pub(super) fn format_with_rounding(number: f64, round: fn(f64) -> f64) -> String {
    if number == 0.0 {
        return "0".into();
    }
    let decimal_count = (2.0 - number.log10().floor()).max(2.0);
    let scaled = number * 10f64.powf(decimal_count);
    let rounded = if (scaled - scaled.round()).abs() < 1e-9 { scaled.round() } else { round(scaled) };
    let text = format!("{:.*}", decimal_count as usize, rounded / 10f64.powf(decimal_count));
    text.trim_end_matches('0').trim_end_matches('.').into()
}
