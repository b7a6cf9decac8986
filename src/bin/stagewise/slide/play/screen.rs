//! Draws a frame of the game. Each character is two square pixels, one above the other.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{self, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Wrap};
use stagewise::reactive::{Color, Paint, Picture};
use stagewise::sliding::Position;
use stagewise::sliding::play::Game;

const BOARD: Color = [24, 28, 40];
const HELP: &str = "arrows slide · u undo · h hint · s solve · r random · space stop · q quit";
const MOST_PIXELS_A_CELL: u16 = 24;

fn rgb([red, green, blue]: Color) -> style::Color {
    style::Color::Rgb(red, green, blue)
}

pub fn draw(frame: &mut Frame, game: &Game, seconds: f64, message: &str) {
    let help_lines: u16 = (HELP.chars().count() as u16).div_ceil(frame.area().width.max(1));
    let rows = [
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(1),
        Constraint::Length(help_lines),
    ];
    let [status, middle, notice, help] = Layout::vertical(rows).areas(frame.area());
    let (moves, seconds): (usize, u64) = (game.history().len(), seconds as u64);
    frame.render_widget(
        Line::from(format!("Moves {moves}   Time {}:{:02}", seconds / 60, seconds % 60)).centered(),
        status,
    );
    frame.render_widget(Line::from(message).bold().centered(), notice);
    frame.render_widget(Paragraph::new(HELP).dim().centered().wrap(Wrap { trim: true }), help);

    let (across, down): (u16, u16) = (game.view().width() as u16, game.view().height() as u16);
    let scale: u16 =
        (middle.width / across).min(middle.height.saturating_mul(2) / down).min(MOST_PIXELS_A_CELL)
            & !1;
    // A tile needs room for its number, and a pixel of gap.
    if u32::from(scale) < (across * down).ilog10() + 2 {
        let advice = Paragraph::new("The window is too small for this board.")
            .centered()
            .wrap(Wrap { trim: true });
        return frame.render_widget(advice, middle);
    }
    let board: Rect =
        middle.centered(Constraint::Length(across * scale), Constraint::Length(down * scale / 2));
    // The terminal library then leaves out all colours, and pixels would show nothing.
    if std::env::var("NO_COLOR").is_ok_and(|value| !value.is_empty()) {
        return outline(frame, game.position(), board, scale);
    }
    paint(&game.picture().stretched(scale.into(), scale.into()), board, frame.buffer_mut());
}

/// Draws each tile as its number, in a box if there is room for one.
fn outline(frame: &mut Frame, position: &Position, board: Rect, scale: u16) {
    let (width, height): (u16, u16) = (scale, scale / 2);
    for (row, y) in position.rows().zip(0..) {
        for (tile, x) in row.iter().zip(0..).filter(|&(&tile, _)| tile != 0) {
            let cell = Rect::new(board.x + x * width, board.y + y * height, width, height);
            if height >= 3 {
                frame.render_widget(Block::bordered(), cell);
            }
            let middle = Rect { y: cell.y + (height - 1) / 2, height: 1, ..cell };
            frame.render_widget(Line::from(tile.to_string()).centered(), middle);
        }
    }
}

/// Draws a picture that has one unit for each pixel.
fn paint(picture: &Picture, board: Rect, buffer: &mut Buffer) {
    let (width, height): (usize, usize) = (board.width.into(), 2 * usize::from(board.height));
    let mut pixels: Vec<Color> = vec![BOARD; width * height];
    for (mark, shown) in
        picture.marks().iter().filter_map(|mark| Some((mark, mark.area.overlap(mark.clip)?)))
    {
        let span = |start: f64, len: f64, limit: usize| {
            start as usize..((start + len).ceil() as usize).min(limit)
        };
        for y in span(shown.top(), shown.height(), height) {
            for x in span(shown.left(), shown.width(), width) {
                // Sampling at a pixel's corner shows even a gap that is thinner than a pixel.
                pixels[y * width + x] = mark
                    .color_at(x as f64 + 0.01, y as f64 + 0.01)
                    .unwrap_or(pixels[y * width + x]);
            }
        }
    }
    for at in board.positions() {
        let upper: usize = 2 * usize::from(at.y - board.y) * width + usize::from(at.x - board.x);
        buffer[at].set_char('▀').set_fg(rgb(pixels[upper])).set_bg(rgb(pixels[upper + width]));
    }
    for mark in picture.marks() {
        if let Paint::Text(text, colour) = &mark.paint {
            let ((x, y), len): ((f64, f64), f64) =
                (mark.area.center(), text.chars().count() as f64);
            let (x, y): (u16, u16) = ((x + 1.0 - len / 2.0) as u16, (y / 2.0) as u16);
            if x < board.width && y < board.height {
                buffer.set_stringn(
                    board.x + x,
                    board.y + y,
                    text,
                    (board.width - x).into(),
                    Style::new().fg(rgb(*colour)).bold(),
                );
            }
        }
    }
}
