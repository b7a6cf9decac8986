//! The format that the ending of `-o FILE` names.

use crate::failure::Failure;
use crate::options::{Drawing, Options};
use crate::{Command, housie, slide};

/// Other programs open a file by these endings. Any other may hold text.
const FORMATS: &str = "json jsonl svg csv pdf tsv xls xlsx ods doc docx odt rtf ppt pptx htm \
    html xml yaml yml toml tex ps eps png jpg jpeg gif bmp tif tiff webp svgz zip gz bz2 xz zst tar \
    parquet npy sqlite";

/// Refuses an ending that the command cannot write. Without a format flag, the ending picks the
/// format.
pub fn follow(command: &mut Command, options: &mut Options) -> Result<(), Failure> {
    let ending: String = options.output_ending().unwrap_or_default().to_ascii_lowercase();
    let picks_its_own: bool = matches!(command, Command::Housie(housie::Command::Books(_)));
    let (written, drawing): (&[&str], Option<&mut Drawing>) = formats_of(command);
    let format: &str = if ending == "jsonl" { "json" } else { &ending };
    if !written.contains(&format) {
        if !FORMATS.split(' ').any(|known| known == ending) {
            return Ok(());
        }
        let others: String = written.iter().map(|ending| format!(" or .{ending}")).collect();
        return Err(Failure::Refused(format!(
            "this answer cannot be written as .{ending}; give -o a name that ends in .txt{others}"
        )));
    }
    match (format, drawing) {
        (_, Some(Drawing { svg: true })) => {}
        ("svg", Some(drawing)) => drawing.svg = !options.json,
        ("json", _) => options.json |= !picks_its_own,
        _ => {}
    }
    Ok(())
}

/// The formats that a command writes besides text, and its option to draw.
fn formats_of(command: &mut Command) -> (&'static [&'static str], Option<&mut Drawing>) {
    let drawing: Option<&mut Drawing> = match command {
        Command::Housie(housie::Command::Books(_)) => {
            return (&["json", "svg", "csv", "pdf"], None);
        }
        Command::Completions { .. } => return (&[], None),
        Command::Queens(command) => command.drawing(),
        Command::Knight(command) => command.drawing(),
        Command::Slide(slide::Command::Shuffle { drawing, .. }) => Some(drawing),
        _ => None,
    };
    (if drawing.is_some() { &["json", "svg"] } else { &["json"] }, drawing)
}
