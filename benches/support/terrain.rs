//! A grid in which each cell has a random cost to enter.

pub type Cell = (u32, u32);

pub struct Terrain {
    width: u32,
    height: u32,
    costs: Vec<u32>,
}

/// The same numbers below `limit` in every run.
pub fn numbers(len: usize, limit: u64) -> Vec<u64> {
    let next = |x: &u64| Some(x.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(2026), next).take(len).map(|x| (x >> 33) % limit).collect()
}

impl Terrain {
    pub fn new(width: u32, height: u32, most: u64) -> Self {
        let costs = numbers((width * height) as usize, most).into_iter().map(|n| n as u32 + 1);
        Self { width, height, costs: costs.collect() }
    }

    pub fn far_corner(&self) -> Cell {
        (self.width - 1, self.height - 1)
    }

    pub fn moves(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> + use<'_> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let inside = around.into_iter().filter(|&(x, y)| x < self.width && y < self.height);
        inside.map(|(x, y)| ((x, y), self.costs[(y * self.width + x) as usize]))
    }
}
