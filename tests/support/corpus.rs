//! Reads the public benchmark sets, which live outside the project.

pub struct Instance {
    pub id: String,
    pub answer: String,
    pub puzzle: String,
}

/// The instances in a file of the folder that `STAGEWISE_CORPUS` names, if it names one.
pub fn read(file: &str) -> Option<Vec<Instance>> {
    let path = std::path::Path::new(&std::env::var_os("STAGEWISE_CORPUS")?).join(file);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let instance = |line: &str| {
        let mut fields = line.split('\t').map(String::from);
        let mut next = || fields.next().expect("a line has three fields");
        Instance { id: next(), answer: next(), puzzle: next() }
    };
    Some(text.lines().map(instance).collect())
}
