//! One tree of a tree rule.

use crate::budget::{Gauge, GaveUp};
use crate::engine::rule::label;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::hash::{Hash, Hasher};
use core::{fmt, iter};

/// A state, the way that built it, and a tree for each part of that way.
///
/// No method recurses, so a tree may be as deep as memory allows. `Display` prints an outline, with
/// each node's state and then its choice.
///
/// ```
/// use stagewise::{Budget, tree_rule};
///
/// let halves = tree_rule(|n: u32, ways| match n {
///     1 => ways.add(true, []),
///     _ => ways.add(true, [n / 2, n - n / 2]),
/// });
/// let (tree, _) = halves.chart(3, &Budget::new())?.best_trees().next().unwrap();
/// assert_eq!((tree.state(), tree.choice()), (&3, 0));
/// assert_eq!(Vec::from_iter(tree.children().map(|child| *child.state())), [1, 2]);
/// assert_eq!(Vec::from_iter(tree.iter().map(|node| *node.state())), [3, 1, 2, 1, 1]);
/// assert_eq!(tree.to_string(), "3 #0\n  1 #0\n  2 #0\n    1 #0\n    1 #0");
/// assert!(tree.to_dot().contains("0 -> 2;"));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone)]
#[doc(alias("derivation", "parse tree"))]
pub struct Tree<S> {
    /// The root is the first. Equal subtrees may share their children.
    nodes: Vec<Node<S>>,
}

#[derive(Clone)]
struct Node<S> {
    state: S,
    choice: usize,
    children: Children,
}

/// Where the children of a node lie, side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Children {
    start: u32,
    end: u32,
}

/// An outline is indented no further, so that its size stays in proportion to the tree's.
const DEEPEST_INDENT: usize = 40;

impl<S: Hash> Tree<S> {
    pub(super) fn of_root(state: S) -> Self {
        Self { nodes: vec![Node { state, choice: 0, children: Children::default() }] }
    }

    /// Adds nodes, which are leaves until they are joined to their own children.
    #[inline]
    pub(super) fn push(
        &mut self,
        states: impl Iterator<Item = S>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Children, GaveUp> {
        let start = self.nodes.len() as u32;
        for state in states {
            gauge.count(1)?;
            gauge.own_state(&state)?;
            gauge
                .push(&mut self.nodes, Node { state, choice: 0, children: Children::default() })?;
        }
        Ok(Children { start, end: self.nodes.len() as u32 })
    }

    #[inline]
    pub(super) fn join(&mut self, node: usize, choice: usize, children: Children) {
        let node = &mut self.nodes[node];
        (node.choice, node.children) = (choice, children);
    }

    /// The states and choices of a tree in which no node has two children, from the root down.
    pub(super) fn into_chain(self) -> impl DoubleEndedIterator<Item = (S, usize)> {
        self.nodes.into_iter().map(|node| (node.state, node.choice))
    }
}

impl<S> Tree<S> {
    /// Returns the state at the root.
    pub fn state(&self) -> &S {
        self.root().state()
    }

    /// Returns the index of the root's way among the ways that the rule added for its state.
    ///
    /// If the rule skips a way, the later ones move up. To keep their numbers, add it with the weight
    /// zero instead.
    pub fn choice(&self) -> usize {
        self.root().choice()
    }

    /// Returns the trees of the root's parts, in the order that the rule gave them.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = Subtree<'_, S>> + ExactSizeIterator {
        self.root().children()
    }

    /// Returns an iterator over all the nodes, each before its children, from left to right.
    #[doc(alias("preorder", "nodes"))]
    pub fn iter(&self) -> impl Iterator<Item = Subtree<'_, S>> {
        self.root().iter()
    }

    /// Turns the tree into a value of your own, from the leaves up. `combine` gets each node with
    /// the values of its children.
    ///
    /// ```
    /// use stagewise::{Budget, tree_rule};
    ///
    /// let halves = tree_rule(|n: u32, ways| match n {
    ///     1 => ways.add(true, []),
    ///     _ => ways.add(true, [n / 2, n - n / 2]),
    /// });
    /// let (tree, _) = halves.chart(3, &Budget::new())?.best_trees().next().unwrap();
    /// let sum = tree.fold(|node, terms: Vec<String>| match &terms[..] {
    ///     [left, right] => format!("({left} + {right})"),
    ///     _ => node.state().to_string(),
    /// });
    /// assert_eq!(sum, "(1 + (1 + 1))");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn fold<'t, T>(&'t self, combine: impl FnMut(Subtree<'t, S>, Vec<T>) -> T) -> T {
        self.root().fold(combine)
    }

    /// Returns the tree in the DOT language of Graphviz. Each node shows its state.
    #[doc(alias = "graphviz")]
    pub fn to_dot(&self) -> String
    where
        S: fmt::Debug,
    {
        let mut dot = String::from("digraph {\n  ordering=out;\n");
        let mut ancestors: Vec<usize> = Vec::new();
        for (number, (node, depth)) in self.root().with_depths().enumerate() {
            dot += &format!("  {number}{};\n", label(&format!("{:?}", node.state())));
            ancestors.truncate(depth);
            dot.extend(ancestors.last().map(|parent| format!("  {parent} -> {number};\n")));
            ancestors.push(number);
        }
        dot + "}\n"
    }

    fn root(&self) -> Subtree<'_, S> {
        Subtree { nodes: &self.nodes, own: &self.nodes[0] }
    }
}

/// A node of a [`Tree`], with all that is below it.
///
/// ```
/// use stagewise::{Budget, tree_rule};
///
/// let countdown = tree_rule(|n: u32, ways| ways.add(true, n.checked_sub(1)));
/// let (tree, _) = countdown.chart(2, &Budget::new())?.best_trees().next().unwrap();
/// let child = tree.children().next().unwrap();
/// assert_eq!((child.state(), child.choice(), child.children().len()), (&1, 0, 1));
/// assert_eq!(child.to_string(), "1 #0\n  0 #0");
/// assert_eq!(Vec::from_iter(child.iter().map(|node| *node.state())), [1, 0]);
/// assert_eq!(child.fold(|_, sizes: Vec<u32>| 1 + sizes.iter().sum::<u32>()), 2);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Subtree<'t, S> {
    nodes: &'t [Node<S>],
    own: &'t Node<S>,
}

impl<'t, S> Subtree<'t, S> {
    /// Returns the node's state.
    pub fn state(self) -> &'t S {
        &self.own.state
    }

    /// Returns the index of the way that built the node, as [`Tree::choice`] does for the root.
    pub fn choice(self) -> usize {
        self.own.choice
    }

    /// Returns the trees of that way's parts, in the order that the rule gave them.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        let Children { start, end } = self.own.children;
        self.nodes[start as usize..end as usize].iter().map(move |own| Self { own, ..self })
    }

    /// Returns an iterator over this node and all below it, as [`Tree::iter`] does for the root.
    pub fn iter(self) -> impl Iterator<Item = Self> {
        self.with_depths().map(|(node, _)| node)
    }

    /// Turns this node and all below it into a value, as [`Tree::fold`] does for the root.
    pub fn fold<T>(self, mut combine: impl FnMut(Self, Vec<T>) -> T) -> T {
        let (mut node, mut values, mut above) = (self, Vec::new(), Vec::new());
        loop {
            if let Some(child) = node.child(values.len()) {
                above.push((node, values));
                (node, values) = (child, Vec::with_capacity(child.children().len()));
                continue;
            }
            let value = combine(node, values);
            let Some(parent) = above.pop() else { return value };
            (node, values) = parent;
            values.push(value);
        }
    }

    fn child(self, place: usize) -> Option<Self> {
        let Children { start, end } = self.own.children;
        Some(Self { own: self.nodes[start as usize..end as usize].get(place)?, ..self })
    }

    /// The nodes in preorder, each with its depth below this one.
    fn with_depths(self) -> impl Iterator<Item = (Self, usize)> {
        let mut waiting = vec![(self, 0)];
        iter::from_fn(move || {
            let (node, depth) = waiting.pop()?;
            waiting.extend(node.children().rev().map(|child| (child, depth + 1)));
            Some((node, depth))
        })
    }

    /// What tells one tree from another: the state, choice and depth of each node.
    fn outline(self) -> impl Iterator<Item = (&'t S, usize, usize)> {
        self.with_depths().map(|(node, depth)| (node.state(), node.choice(), depth))
    }
}

impl<S> Clone for Subtree<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Subtree<'_, S> {}

/// Prints a line for each node, indented by its depth. A very deep one shows its depth as a number.
impl<S: fmt::Debug> fmt::Display for Subtree<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (state, choice, depth) in self.outline() {
            let (start, indent) = (if depth == 0 { "" } else { "\n" }, depth.min(DEEPEST_INDENT));
            write!(f, "{start}{:1$}", "", 2 * indent)?;
            if depth > DEEPEST_INDENT {
                write!(f, "[depth {depth}] ")?;
            }
            write!(f, "{state:?} #{choice}")?;
        }
        Ok(())
    }
}

/// Prints the tree on one line, with each node's children in brackets.
impl<S: fmt::Debug> fmt::Debug for Subtree<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut open = 0;
        for (state, choice, depth) in self.outline() {
            (depth..open).try_for_each(|_| f.write_str("]"))?;
            let start = if depth > open {
                " ["
            } else if depth > 0 {
                ", "
            } else {
                ""
            };
            write!(f, "{start}{state:?} #{choice}")?;
            open = depth;
        }
        (0..open).try_for_each(|_| f.write_str("]"))
    }
}

impl<S: fmt::Debug> fmt::Display for Tree<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.root(), f)
    }
}

impl<S: fmt::Debug> fmt::Debug for Tree<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.root(), f)
    }
}

impl<S: PartialEq> PartialEq for Tree<S> {
    fn eq(&self, other: &Self) -> bool {
        self.root().outline().eq(other.root().outline())
    }
}

impl<S: Eq> Eq for Tree<S> {}

impl<S: Hash> Hash for Tree<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.iter()
            .for_each(|node| (node.state(), node.choice(), node.children().len()).hash(hasher));
    }
}
