//! `stagewise knight`.

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::input::{Input, MOST_BYTES_OF_BULK};
use crate::lines::Joined;
use crate::options::Drawing;
use serde_json::json;
use stagewise::knight::{Board, DistanceField, Error, Tour, TourKind, Walk};
use stagewise::{BigUint, Leap, Size, Square, to_decimal};
use std::fmt::{self, Display};
use std::path::PathBuf;

/// A larger board would not fit a screen, so its walk is listed instead.
const MOST_DRAWN: u32 = 40;
/// With the slack of a string that has just doubled.
const PICTURE_BYTES_A_MOVE: u64 = 12;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a shortest walk, and count how many there are
    #[command(
        after_help = "Examples:\n  stagewise knight walk a1 h8\n  stagewise knight walk 0,0 199,199 --board 200 --leap 2,3"
    )]
    Walk {
        /// A square, as a1 or as x,y from 0,0
        from: Square,
        /// A square, as a1 or as x,y from 0,0
        to: Square,
        #[command(flatten)]
        setting: Setting,
    },
    /// Find the longest of all shortest walks
    #[command(after_help = "Example:\n  stagewise knight longest --board 20x10 --leap 2,3")]
    Longest(Setting),
    /// Visit every square once
    #[command(
        after_help = "Examples:\n  stagewise knight tour --board 12x9 --closed --svg -o tour.svg\n  stagewise knight tour --closed --count --board 6x8"
    )]
    Tour {
        /// End one move from the start
        #[arg(long)]
        closed: bool,
        /// Count the closed tours, each cycle once
        #[arg(long, requires = "closed", conflicts_with_all = ["from", "svg"])]
        count: bool,
        /// Start on this square
        #[arg(long, value_name = "SQUARE")]
        from: Option<Square>,
        #[command(flatten)]
        setting: Setting,
    },
    /// Check that a list of squares, or a grid of step numbers, is a tour
    #[command(
        after_help = "Example:\n  stagewise knight tour --board 6 | stagewise knight check -\n\nWithout --board or --blocked, the board is the smallest that holds the squares."
    )]
    Check {
        /// The tour, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        setting: Setting,
    },
    /// Show the distance of every square from the nearest of some squares
    #[command(after_help = "Example:\n  stagewise knight distances a1 h8")]
    Distances {
        /// One or more squares
        #[arg(required = true)]
        from: Vec<Square>,
        #[command(flatten)]
        setting: Setting,
    },
}

impl Command {
    /// The option to draw, if the answer can be a picture.
    pub fn drawing(&mut self) -> Option<&mut Drawing> {
        match self {
            Self::Tour { count: true, .. } => None,
            Self::Walk { setting, .. }
            | Self::Longest(setting)
            | Self::Tour { setting, .. }
            | Self::Check { setting, .. }
            | Self::Distances { setting, .. } => Some(&mut setting.drawing),
        }
    }
}

#[derive(clap::Args)]
pub struct Setting {
    /// The board's WIDTHxHEIGHT [default: that of --blocked, or 8x8]
    #[arg(long, value_name = "SIZE")]
    board: Option<Size>,
    /// The piece's leap [default: that of --blocked, or 1,2]
    #[arg(long, value_name = "A,B")]
    leap: Option<Leap>,
    /// A grid of free (.) and blocked (x) squares, or - for standard input
    #[arg(long, value_name = "FILE")]
    blocked: Option<PathBuf>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Setting {
    fn build(&self) -> Result<Board, Failure> {
        let board: Board = match &self.blocked {
            Some(file) => Input::read(file, MOST_BYTES_OF_BULK)?.parse_with(str::parse)?,
            None => Board::new(self.board.map_or_else(|| Size::new(8, 8), Ok)?)?,
        };
        if let Some(size) = self.board.filter(|&size| size != board.size()) {
            return Err(Failure::Refused(format!(
                "--board is {size}, but the grid is {}",
                board.size()
            )));
        }
        match (self.leap, board.leap()) {
            (Some(leap), Leap::KNIGHT) => Ok(board.with_leap(leap)),
            (Some(leap), stated) if leap != stated => {
                Err(Failure::Refused(format!("--leap is {leap}, but the grid says {stated}")))
            }
            _ => Ok(board),
        }
    }

    /// Says that there is no walk, but never in place of a picture.
    fn show_none(&self, message: String, context: &Context) -> Result<(), Failure> {
        if self.drawing.svg {
            Err(Failure::NothingToDraw(message))
        } else {
            context.print_line(message)
        }
    }

    /// A walk and a line about it, for people.
    fn show(
        &self,
        board: &Board,
        walk: &Walk,
        summary: &str,
        context: &Context,
    ) -> Result<(), Failure> {
        let drawing = board.draw(walk.squares())?;
        if self.drawing.svg {
            context.check_room_for(PICTURE_BYTES_A_MOVE * walk.moves() as u64)?;
            context.print_line(drawing.to_svg())
        } else if board.size().width().max(board.size().height()) <= MOST_DRAWN {
            context.print_line(format_args!("{drawing}{summary}"))
        } else {
            context.print_line(format_args!("{walk}\n{summary}"))
        }
    }
}

/// A walk as JSON, written straight out: a tree of values for a large tour would not fit in memory.
struct Path<'a>(Option<&'a Walk>);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(walk) = self.0 else { return f.write_str("null") };
        for (index, at) in walk.squares().iter().enumerate() {
            write!(f, "{}[{},{}]", if index == 0 { '[' } else { ',' }, at.x(), at.y())?;
        }
        f.write_str("]")
    }
}

pub fn run(command: Command, context: &Context) -> Result<Outcome, Failure> {
    match command {
        Command::Walk { from, to, setting } => walk(from, to, &setting, context),
        Command::Longest(setting) => longest(&setting, context),
        Command::Tour { count: true, setting, .. } => count_tours(&setting, context),
        Command::Tour { closed, from, setting, .. } => tour(closed, from, &setting, context),
        Command::Check { file, setting } => check(&file, setting, context),
        Command::Distances { from, setting } => distances(from, &setting, context),
    }
}

fn walk(
    from: Square,
    to: Square,
    setting: &Setting,
    context: &Context,
) -> Result<Outcome, Failure> {
    let board: Board = setting.build()?;
    let found: Option<Walk> = board.shortest_walk(from, to, context.budget())?;
    let walks: BigUint = board.count_shortest_walks(from, to, context.budget())?;
    let (moves, path) = (json!(found.as_ref().map(Walk::moves)), Path(found.as_ref()));
    match &found {
        _ if context.wants_json() => context
            .print_line(format_args!(r#"{{"moves":{moves},"walks":"{walks}","path":{path}}}"#)),
        Some(walk) => {
            setting.show(&board, walk, &format!("moves: {moves}\nshortest walks: {walks}"), context)
        }
        None => setting.show_none(format!("no walk leads from {from} to {to}"), context),
    }?;
    Ok(Outcome::of(found))
}

fn longest(setting: &Setting, context: &Context) -> Result<Outcome, Failure> {
    let board: Board = setting.build()?;
    let found: Option<Walk> = board.longest_walk(context.budget())?;
    let (moves, path) = (json!(found.as_ref().map(Walk::moves)), Path(found.as_ref()));
    match &found {
        _ if context.wants_json() => {
            context.print_line(format_args!(r#"{{"moves":{moves},"path":{path}}}"#))
        }
        Some(walk) => {
            let summary: String =
                format!("moves: {moves}, from {} to {}", walk.start(), walk.end());
            setting.show(&board, walk, &summary, context)
        }
        None => setting.show_none("no walk: every square is blocked".into(), context),
    }?;
    Ok(Outcome::of(found))
}

fn tour(
    closed: bool,
    from: Option<Square>,
    setting: &Setting,
    context: &Context,
) -> Result<Outcome, Failure> {
    let board: Board = setting.build()?;
    let find = if closed { Board::closed_tour } else { Board::tour };
    let tour: Tour = find(&board, from, context.budget())?;
    match &tour {
        Tour::Found(walk) if context.wants_json() => {
            context.print_line(format_args!(r#"{{"path":{}}}"#, Path(Some(walk))))
        }
        Tour::Found(walk) => setting.show(&board, walk, "", context),
        Tour::Impossible(reason) if context.wants_json() => {
            context.print_line(json!({ "path": null, "reason": reason.to_string() }))
        }
        Tour::Impossible(reason) => setting.show_none(format!("no tour: {reason}"), context),
    }?;
    Ok(Outcome::of(tour.into_walk()))
}

fn count_tours(setting: &Setting, context: &Context) -> Result<Outcome, Failure> {
    let board: Board = setting.build()?;
    context.start_threads()?;
    context.count(to_decimal(&board.count_closed_tours(context.budget())?))
}

fn check(
    file: &std::path::Path,
    mut setting: Setting,
    context: &Context,
) -> Result<Outcome, Failure> {
    // A wrong move is an answer, and a text that is no list of squares is not.
    let walk: Result<Walk, Error> =
        Input::read(file, MOST_BYTES_OF_BULK)?.parse_with(|text| match text.parse() {
            Err(Error::Text(cause)) => Err(cause),
            read => Ok(read),
        })?;
    if let (Ok(walk), None, None) = (&walk, setting.board, &setting.blocked) {
        let side = |along: fn(Square) -> u32| {
            walk.squares().iter().map(|&at| along(at).saturating_add(1)).max()
        };
        setting.board =
            Some(Size::new(side(Square::x).unwrap_or(1), side(Square::y).unwrap_or(1))?);
    }
    let board: Board = setting.build()?;
    let tour =
        walk.and_then(|walk| Ok((board.check_tour(walk.squares())? == TourKind::Closed, walk)));
    let size: Size = board.size();
    match &tour {
        Ok((closed, _)) if context.wants_json() => context
            .print_line(json!({ "valid": true, "closed": closed, "board": size, "fault": null })),
        Err(fault) if context.wants_json() => context.print_line(
            json!({ "valid": false, "closed": null, "board": null, "fault": fault.to_string() }),
        ),
        Ok((_, walk)) if setting.drawing.svg => setting.show(&board, walk, "", context),
        Ok((true, _)) => {
            context.print_line(format_args!("valid: a closed tour of the {size} board"))
        }
        Ok((false, _)) => {
            context.print_line(format_args!("valid: an open tour of the {size} board"))
        }
        Err(fault) => setting.show_none(format!("invalid: {fault}"), context),
    }?;
    Ok(Outcome::when(tour.is_ok()))
}

fn distances(from: Vec<Square>, setting: &Setting, context: &Context) -> Result<Outcome, Failure> {
    let field: DistanceField = setting.build()?.distances(from, context.budget())?;
    let size: Size = field.board().size();
    if context.wants_json() {
        let field: &DistanceField = &field;
        let cells = |y: u32| (0..size.width()).map(move |x| json!(field.get(Square::new(x, y))));
        let rows = (0..size.height()).rev().map(|y| Joined(cells(y), ","));
        context.print_line(format_args!(r#"{{"rows":[[{}]]}}"#, Joined(rows, "],[")))?;
    } else if setting.drawing.svg {
        context.print_line(field.to_svg())?;
    } else {
        context.print_line(field)?;
    }
    Ok(Outcome::Answer)
}
