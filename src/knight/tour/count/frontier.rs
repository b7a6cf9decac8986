//! What the squares ahead must know of a tour that is drawn up to some square.

use core::hash::{Hash, Hasher};

/// How many squares ahead a frontier can tell of.
pub(super) const CELLS: usize = 25;

const BITS: usize = 5;
const CELL: u128 = (1 << BITS) - 1;
/// The lowest bit of each cell.
const ONES: u128 = (u128::MAX >> (128 - BITS * CELLS)) / CELL;

const UNTOUCHED: u8 = 0;
const FULL: u8 = 1;
/// The cell at one end of a path holds this plus the place of the other end.
const END: u8 = 2;

/// For each of the next squares, whether it has no move yet, both of its moves, or one. With one it
/// is an end of a path, and the frontier tells where the other end is.
///
/// It is two words and no `u128`, whose alignment would pad each entry of a stage.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Frontier([u64; 2]);

/// An array would be hashed as its length and its bytes, which is slower.
impl Hash for Frontier {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.cells());
    }
}

impl Frontier {
    #[inline]
    fn new(cells: u128) -> Self {
        Self([cells as u64, (cells >> 64) as u64])
    }

    #[inline]
    fn cells(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    #[inline]
    fn get(self, place: u8) -> u8 {
        (self.cells() >> (BITS * usize::from(place)) & CELL) as u8
    }

    #[inline]
    fn with(self, place: u8, cell: u8) -> Self {
        let shift = BITS * usize::from(place);
        Self::new(self.cells() & !(CELL << shift) | u128::from(cell) << shift)
    }

    /// How many more moves the square at `place` needs.
    #[inline]
    pub(super) fn needs(self, place: u8) -> u8 {
        match self.get(place) {
            UNTOUCHED => 2,
            FULL => 0,
            _ => 1,
        }
    }

    /// Adds a move from the first square to that at `place`, both of which need one.
    ///
    /// A move that closes a path is refused, unless that completes the tour: it leaves nothing
    /// needed on the `remaining` squares.
    #[inline]
    pub(super) fn link(self, place: u8, remaining: usize) -> Option<Self> {
        let far_end = |place: u8| self.get(place).checked_sub(END).unwrap_or(place);
        let (a, b) = (far_end(0), far_end(place));
        let linked = self.with(0, FULL).with(place, FULL);
        if a != place {
            return Some(linked.with(a, END + b).with(b, END + a));
        }
        let is_tour = remaining <= CELLS && linked.cells() == ONES >> (BITS * (CELLS - remaining));
        is_tour.then_some(linked)
    }

    /// Drops the first square, which is full, so that every other comes one place nearer.
    #[inline]
    pub(super) fn advance(self) -> Self {
        let cells = self.cells() >> BITS;
        // Adding 15 to a cell's upper four bits carries into its fifth, unless they are all 0.
        let ends = ((cells >> 1 & (15 * ONES)) + 15 * ONES) >> 4 & ONES;
        Self::new(cells - ends)
    }

    /// The lesser of this frontier and its mirror image, which has as many ways to be completed.
    #[inline]
    pub(super) fn or_mirrored(self, mirror: &Mirror) -> Self {
        let cells: [u8; CELLS] = core::array::from_fn(|place| self.get(place as u8));
        let mut image = 0;
        for (place, &source) in mirror.places.iter().enumerate() {
            image |=
                u128::from(mirror.cells[usize::from(cells[usize::from(source)])]) << (BITS * place);
        }
        Self::new(image.min(self.cells()))
    }
}

/// A reflection of the squares ahead.
pub(super) struct Mirror {
    places: [u8; CELLS],
    /// What each value of a cell becomes.
    cells: [u8; 1 << BITS],
}

impl Mirror {
    /// The reflection that exchanges each place with the one given for it.
    pub(super) fn new(places: [u8; CELLS]) -> Self {
        let image = |cell: usize| match cell.checked_sub(END.into()) {
            Some(other_end) => places.get(other_end).map_or(UNTOUCHED, |place| END + place),
            None => cell as u8,
        };
        Self { places, cells: core::array::from_fn(image) }
    }
}
