//! A memoized result whose computation may depend on itself.

#[derive(Default)]
pub(crate) enum Lazy<T> {
    #[default]
    Pending,
    InProgress,
    Done(T),
}
