//! A second thread, for maps that are large enough to repay it.

use super::{Pair, Size, Walker};

const WORTH_A_THREAD: usize = 1 << 20;

/// Runs two halves of the work on a map of this size.
pub(crate) fn both<T: Send>(
    size: Size,
    one: impl FnOnce() -> T + Send,
    other: impl FnOnce() -> T + Send,
) -> (T, T) {
    if size.count() < WORTH_A_THREAD { (one(), other()) } else { rayon::join(one, other) }
}

/// Does the same work for each walker.
pub(crate) fn per_walker<T: Send>(size: Size, work: impl Fn(Walker) -> T + Sync) -> Pair<T> {
    let (farmer, cows) = both(size, || work(Walker::Farmer), || work(Walker::Cows));
    Pair { farmer, cows }
}
