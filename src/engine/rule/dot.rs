//! A graph in the DOT language of Graphviz.

use super::graph::Graph;
use crate::weight::Weight;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::hash::Hash;

impl<S: Clone + Eq + Hash + fmt::Debug> Graph<S> {
    /// Returns the graph in the DOT language, for Graphviz to draw. Each state is labelled with its
    /// `Debug` form.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let graph = rule(|on: bool| [!on]).graph([false], &Budget::new())?;
    /// let lines = ["0 [label=\"false\"];", "1 [label=\"true\"];", "0 -> 1;", "1 -> 0;"];
    /// assert_eq!(graph.to_dot(), format!("digraph {{\n  {}\n}}\n", lines.join("\n  ")));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias = "graphviz")]
    pub fn to_dot(&self) -> String {
        dot(self, |()| String::new())
    }
}

impl<S: Clone + Eq + Hash + fmt::Debug, W: Weight + fmt::Display> Graph<S, W> {
    /// Returns the graph in the DOT language, with each move labelled by its weight.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let switch = weighted_rule(|on: bool| [(on, 0.75), (!on, 0.25)]);
    /// let graph = switch.tally([false]).graph(&Budget::new())?;
    /// assert!(graph.to_dot().contains("0 -> 1 [label=\"0.25\"];"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_dot(&self) -> String {
        dot(self, |weight| label(&weight.to_string()))
    }
}

fn dot<S: Clone + Eq + Hash + fmt::Debug, W>(
    graph: &Graph<S, W>,
    label_of: impl Fn(&W) -> String,
) -> String {
    let nodes = (graph.states().enumerate())
        .map(|(node, state)| format!("  {node}{};\n", label(&format!("{state:?}"))));
    let edges = graph.edges().map(|(from, to, w)| format!("  {from} -> {to}{};\n", label_of(w)));
    format!("digraph {{\n{}}}\n", nodes.chain(edges).collect::<String>())
}

/// Graphviz reads escapes and HTML entities in a label, so both are kept from it.
pub(crate) fn label(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!(" [label=\"{}\"]", text.replace('\n', "\\n"))
}
