//! Trees of 100,000 nodes, with a long spine and a node of many children.

use super::*;
use stagewise::memoize;

/// Each node comes after its parent, and node 0 is the root.
struct Tree {
    parent: Vec<usize>,
    children: Vec<Vec<usize>>,
}

impl Tree {
    const LEN: usize = 100_000;

    fn new() -> Self {
        let mut inputs = Inputs(16);
        let mut tree = Self { parent: vec![0], children: vec![Vec::new(); Self::LEN] };
        for node in 1..Self::LEN {
            let parent = match node {
                ..30_000 => node - 1,
                30_000..50_000 => 7,
                _ => inputs.index(node),
            };
            tree.parent.push(parent);
            tree.children[parent].push(node);
        }
        tree
    }
}

/// P. In how many ways can a tree be painted black and white, with no two black neighbours?
pub fn independent_set(judge: Judge<'_>) {
    let Tree { parent, children } = &Tree::new();
    let ours = || {
        let mut ways = memoize(|node: usize, sub| {
            let (mut white, mut black) = (Count::new(1), Count::new(1));
            for &child in &children[node] {
                let (if_white, if_black): (Count, Count) = sub.get(child)?;
                (white, black) = (white * (if_white + if_black), black * if_white);
            }
            Ok((white, black))
        });
        let (white, black) = ways.get(0, &BUDGET)?;
        Ok(whole((white + black).get()))
    };
    judge("P independent sets", &ours, &|| {
        let mut ways = vec![(1, 1); Tree::LEN];
        for node in (1..Tree::LEN).rev() {
            let ((if_white, if_black), (white, black)) = (ways[node], ways[parent[node]]);
            ways[parent[node]] = (white * (if_white + if_black) % PRIME, black * if_white % PRIME);
        }
        whole((ways[0].0 + ways[0].1) % PRIME)
    });
}

/// V. For each node, how many connected parts of the tree have it? The modulus need not be prime.
pub fn subtrees(judge: Judge<'_>) {
    // The ways to extend a part: from a node's parent into it and its earlier siblings, the same
    // with its later siblings, and from a node through its parent.
    const UP_TO: usize = 0;
    const FROM: usize = 1;
    const ABOVE: usize = 2;
    let (Tree { parent, children }, modulus) =
        (&Tree::new(), std::hint::black_box(999_999_999_u64));
    let (mut before, mut after) = (vec![None; Tree::LEN], vec![None; Tree::LEN]);
    for pair in children.iter().flat_map(|siblings| siblings.windows(2)) {
        (after[pair[0]], before[pair[1]]) = (Some((pair[1], FROM)), Some((pair[0], UP_TO)));
    }
    let below = |node: usize| children[node].first().map(|&child| (child, FROM));
    let ours = || {
        let ways = memoize(|(node, kind): (usize, usize), sub| {
            let mut get = |key: Option<(usize, usize)>| key.map_or(Ok(1_u64), |key| sub.get(key));
            Ok(match kind {
                UP_TO => get(before[node])? * (get(below(node))? + 1) % modulus,
                FROM => get(after[node])? * (get(below(node))? + 1) % modulus,
                _ if node == 0 => 1,
                _ => {
                    let siblings = get(before[node])? * get(after[node])? % modulus;
                    siblings * get(Some((parent[node], ABOVE)))? % modulus + 1
                }
            })
        });
        let mut ways = ways.dense_grid([Tree::LEN, 3], &BUDGET)?;
        let mut sum = 0;
        for node in 0..Tree::LEN {
            let down = below(node).map_or(Ok(1), |below| ways.get(below, &BUDGET))?;
            sum += down * ways.get((node, ABOVE), &BUDGET)? % modulus;
        }
        Ok(whole(sum))
    };
    judge("V subtrees", &ours, &|| {
        let (mut below, mut later, mut above) =
            (vec![1; Tree::LEN], vec![1; Tree::LEN], vec![1; Tree::LEN]);
        for node in (1..Tree::LEN).rev() {
            later[node] = below[parent[node]];
            below[parent[node]] = later[node] * (below[node] + 1) % modulus;
        }
        let mut earlier = vec![1; Tree::LEN];
        for node in 1..Tree::LEN {
            let up = parent[node];
            above[node] = earlier[up] * later[node] % modulus * above[up] % modulus + 1;
            earlier[up] = earlier[up] * (below[node] + 1) % modulus;
        }
        whole((0..Tree::LEN).map(|node| below[node] * above[node] % modulus).sum::<u64>())
    });
}
