//! Reads `src/` and holds its imports to the floors of `docs/architecture.md`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// From the lowest up. Only the modules of the lowest floor may import each other.
const FLOORS: [&[&str]; 5] = [
    &[
        "big", "budget", "cpu", "grid", "memory", "parallel", "random", "seed", "sort", "store",
        "svg", "text",
    ],
    &["reactive", "weight"],
    &["engine"],
    &["housie", "keypad", "knight", "queens", "sliding"],
    &["guide", "interop"],
];

/// The folders of the engine, from the lowest up. None imports another of its own row.
const ENGINE_FLOORS: [&[&str]; 7] = [
    &["error", "stage", "table"],
    &["moves"],
    &["count", "sequences"],
    &["markov", "optimize", "search"],
    &["large", "paths"],
    &["rule"],
    &["trees", "words"],
];

/// The code of each file, by the path of its module.
type Sources = BTreeMap<Vec<String>, String>;
/// What each module or file imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn library() -> Sources {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src");
    let files = walkdir::WalkDir::new(&src).into_iter().map(|entry| entry.unwrap().into_path());
    files
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .map(|file| {
            (module_of(file.strip_prefix(&src).unwrap()), std::fs::read_to_string(file).unwrap())
        })
        // The command is a crate of its own.
        .filter(|(module, _)| !["bin", "lib"].contains(&&*module[0]))
        .collect()
}

fn module_of(file: &Path) -> Vec<String> {
    let file = file.with_extension("");
    let names = file.iter().map(|name| name.to_str().unwrap().to_owned());
    names.filter(|name| name != "mod").collect()
}

/// Every path that starts with `crate` or `super` in the code of `module`, as seen from the root.
fn paths_in(code: TokenStream, module: &[String]) -> Vec<Vec<String>> {
    let tokens = Vec::from_iter(code);
    let mut paths = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match (&tokens[..at], token) {
            ([.., TokenTree::Ident(keyword), name], TokenTree::Group(body)) if keyword == "mod" => {
                paths.extend(paths_in(body.stream(), &[module, &[name.to_string()]].concat()));
            }
            (_, TokenTree::Group(group)) => paths.extend(paths_in(group.stream(), module)),
            ([.., a, b], _) if is_separator(a, b) => {}
            (_, TokenTree::Ident(start)) if start == "crate" || start == "super" => {
                // A path has more than one name; `pub(crate)` is none.
                if matches!(&tokens[at + 1..], [a, b, ..] if is_separator(a, b)) {
                    paths.extend(follow(module.to_vec(), &tokens[at..]));
                }
            }
            _ => {}
        }
    }
    paths
}

fn is_separator(a: &TokenTree, b: &TokenTree) -> bool {
    matches!((a, b), (TokenTree::Punct(a), TokenTree::Punct(b))
        if a.as_char() == ':' && b.as_char() == ':')
}

/// Where the path at the start of `tokens` leads from `path`. Braces lead to several places.
fn follow(mut path: Vec<String>, tokens: &[TokenTree]) -> Vec<Vec<String>> {
    match &tokens[0] {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let tokens = Vec::from_iter(group.stream());
            let items = tokens.split(|token| token.to_string() == ",");
            let items = items.filter(|item| !item.is_empty());
            return items.flat_map(|item| follow(path.clone(), item)).collect();
        }
        name => match name.to_string().as_str() {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.to_owned()),
        },
    }
    match tokens {
        [_, a, b, rest @ ..] if is_separator(a, b) => follow(path, rest),
        _ => vec![path],
    }
}

fn floor_of(module: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&module))
}

fn engine_floor_of(module: &[String]) -> Option<usize> {
    let folder = module.get(1).filter(|_| module[0] == "engine")?;
    ENGINE_FLOORS.iter().position(|floor| floor.contains(&&**folder))
}

/// The modules from which imports lead back to the same module.
fn in_a_circle(imports: &Imports) -> impl Iterator<Item = &String> {
    imports.keys().filter(|&start| {
        let next = |module: &&String| imports.get(*module).into_iter().flatten();
        pathfinding::prelude::bfs_loop(&start, next).is_some()
    })
}

fn faults(sources: &Sources) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    let (mut between_modules, mut between_files) = (Imports::new(), Imports::new());
    let is_module = |name: &String| sources.keys().any(|file| &file[0] == name);
    for (file, code) in sources {
        let (name, own) = (file.join("::"), &file[0]);
        let Some(own_floor) = floor_of(own) else {
            faults.insert(format!("{own} has no floor"));
            continue;
        };
        for path in paths_in(code.parse().unwrap(), file) {
            let Some(other) = path.first().filter(|&first| is_module(first)) else {
                faults.insert(format!("{name} imports {} through the root", path.join("::")));
                continue;
            };
            if other != own {
                if floor_of(other).is_some_and(|floor| floor >= own_floor.max(1)) {
                    faults.insert(format!("{name} imports {other}, which is not below it"));
                }
                between_modules.entry(own.clone()).or_default().insert(other.clone());
            }
            if let (Some(own_floor), Some(floor)) = (engine_floor_of(file), engine_floor_of(&path))
                && path[1] != file[1]
                // `engine::rule` alone is the function, with which a unit test makes its input.
                && path != ["engine", "rule"]
                && floor >= own_floor
            {
                faults.insert(format!("{name} imports engine::{}, which is not below it", path[1]));
            }
            // A `mod.rs` speaks for its folder, so only files that name each other make a circle.
            let target = sources.keys().rfind(|&target| path.starts_with(target)).unwrap();
            if !file.starts_with(target) && !target.starts_with(file) {
                between_files.entry(name.clone()).or_default().insert(target.join("::"));
            }
        }
    }
    let circles = in_a_circle(&between_modules).chain(in_a_circle(&between_files));
    faults.extend(circles.map(|module| format!("{module} is in a circle of imports")));
    faults
}

#[test]
fn the_library_keeps_to_its_floors() {
    let sources = library();
    for module in FLOORS.concat() {
        assert!(sources.contains_key(&[module.to_owned()][..]), "{module} is not in src");
    }
    for file in sources.keys().filter(|file| file.len() > 1 && file[0] == "engine") {
        assert!(engine_floor_of(file).is_some(), "{} has no floor", file.join("::"));
    }
    let faults = Vec::from_iter(faults(&sources));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The faults of a library in which each module is empty, but for `files`.
fn faults_of(files: &[(&str, &str)]) -> Vec<String> {
    let empty = FLOORS.concat().into_iter().map(|module| (module, ""));
    let sources = empty
        .chain(files.iter().copied())
        .map(|(file, code)| (module_of(Path::new(file)), code.to_owned()));
    Vec::from_iter(faults(&sources.collect()))
}

#[test]
fn an_import_from_above_or_beside_is_found_however_it_is_written() {
    for code in [
        "use crate::knight::Board;",
        "use crate::{grid::Size, knight::{self, Board},};",
        "use super::super::knight as other;",
        "fn f(board: crate::knight::Board) {}",
        "macro_rules! board { () => { $crate::knight::Board::new() } }",
        "mod tests { use super::super::super::knight; }",
    ] {
        for importer in ["text", "weight", "engine", "queens"] {
            let fault = format!("{importer}::file imports knight, which is not below it");
            assert_eq!(faults_of(&[(&format!("{importer}/file.rs"), code)]), [fault], "{code}");
        }
        assert_eq!(faults_of(&[("interop/file.rs", code)]), [""; 0], "{code}");
    }
    let above = faults_of(&[("weight/mod.rs", "use crate::engine::Tally;")]);
    assert_eq!(above, ["weight imports engine, which is not below it"]);
    let within = faults_of(&[("engine/count/mod.rs", "use crate::engine::search::Layers;")]);
    assert_eq!(within, ["engine::count imports engine::search, which is not below it"]);
}

#[test]
fn comments_and_strings_are_no_imports() {
    let code = "/// [`crate::Rule`]\npub(crate) const A: &str = \"crate::Rule\"; // crate::Rule";
    assert_eq!(faults_of(&[("text/file.rs", code)]), [""; 0]);
}

#[test]
fn an_import_through_the_root_is_found() {
    for (code, item) in [
        ("use crate::{Budget, grid};", "Budget"),
        ("use super::rule;", "rule"),
        ("use crate::*;", "*"),
    ] {
        let fault = format!("knight imports {item} through the root");
        assert_eq!(faults_of(&[("knight/mod.rs", code)]), [fault]);
    }
}

#[test]
fn a_circle_is_found_between_modules_and_between_files() {
    let circle = |names: [&str; 2]| names.map(|name| format!("{name} is in a circle of imports"));
    let modules =
        [("grid/a.rs", "use crate::text::Span;"), ("text/a.rs", "use crate::grid::Size;")];
    assert_eq!(faults_of(&modules[..1]), [""; 0]);
    assert_eq!(faults_of(&modules), circle(["grid", "text"]));
    let files = [("text/a.rs", "use super::b::B;"), ("text/b.rs", "use super::a::A;")];
    assert_eq!(faults_of(&files), circle(["text::a", "text::b"]));
}

#[test]
fn a_module_without_a_floor_is_found() {
    assert_eq!(faults_of(&[("sudoku/mod.rs", "")]), ["sudoku has no floor"]);
}
