//! Solutions of the empty board: one, a random one, or all of them in order.

pub(super) mod any;
pub(super) mod local_search;
pub(super) mod row_by_row;
