//! A position as a picture.

use super::Position;
use crate::svg::Svg;
use alloc::string::String;

/// The side of a cell, in the picture's units.
const CELL: u32 = 100;
const FRAME: u32 = 8;
const MOST_PIXELS: f64 = 1200.0;

impl Position {
    /// Draws the position as an SVG document.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// let position: Position = "1 2/3 0".parse()?;
    /// assert!(position.to_svg().contains(">3</text>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let [width, height] =
            [self.size().width(), self.size().height()].map(|cells| cells * CELL + 2 * FRAME);
        let scale: f64 = (MOST_PIXELS / f64::from(width.max(height))).min(0.8);
        let font_size: u32 = (130 / ((self.tiles.len() as u32).ilog10() + 1)).min(48);
        let mut svg = Svg::new(format_args!(
            r#"width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-weight="bold" font-size="{font_size}" text-anchor="middle""#,
            (f64::from(width) * scale).max(1.0),
            (f64::from(height) * scale).max(1.0),
        ));
        writeln!(svg, r##"<rect width="{width}" height="{height}" rx="16" fill="#24476b"/>"##);
        for (cell, &tile) in self.size().squares().zip(&self.tiles).filter(|&(_, &tile)| tile != 0)
        {
            let (x, y): (u32, u32) = (FRAME + cell.x() * CELL, FRAME + cell.y() * CELL);
            write!(
                svg,
                r##"<rect x="{}" y="{}" width="92" height="92" rx="10" fill="#f3ead7"/>"##,
                x + 4,
                y + 4
            );
            writeln!(
                svg,
                r#"<text x="{}" y="{}">{tile}</text>"#,
                x + CELL / 2,
                y + CELL / 2 + font_size * 35 / 100
            );
        }
        svg.finish()
    }
}
