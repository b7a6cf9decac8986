//! A picture as SVG.

use super::{Color, Image, Mark, Paint, Picture, Rect};
use crate::svg::{Escaped, Svg};
use alloc::string::String;
use alloc::vec::Vec;

const LONGER_SIDE: f64 = 480.0;
/// An image is drawn as runs of colour, each at least this many units high.
const FINEST_DETAIL: f64 = 2.0;

impl Picture {
    /// Draws the part of the picture that lies inside `view` as an SVG document, whose longer side
    /// is 480 pixels.
    ///
    /// ```
    /// use stagewise::reactive::{Picture, Rect};
    ///
    /// let svg = Picture::solid([255, 0, 0]).to_svg(Rect::new(0.0, 0.0, 2.0, 1.0));
    /// assert!(svg.contains(r#"width="480" height="240""#) && svg.contains("#ff0000"));
    /// ```
    pub fn to_svg(&self, view: Rect) -> String {
        let scale: f64 = LONGER_SIDE / view.width().max(view.height());
        let page = Rect::new(0.0, 0.0, view.width() * scale, view.height() * scale);
        let mut svg = Svg::new(format_args!(
            r#"width="{0:.0}" height="{1:.0}" viewBox="0 0 {0:.2} {1:.2}" font-family="sans-serif" font-weight="bold" text-anchor="middle" shape-rendering="crispEdges""#,
            page.width(),
            page.height(),
        ));
        for mark in
            self.moved(-view.left(), -view.top()).stretched(scale, scale).cropped(page).marks()
        {
            match (&mark.paint, mark.area.overlap(mark.clip)) {
                (Paint::Text(text, colour), _) => write_text(&mut svg, mark, text, *colour),
                (Paint::Solid(colour), Some(shown)) => fill(&mut svg, shown, *colour),
                (Paint::Image(image), Some(shown)) => write_image(&mut svg, mark, image, shown),
                (_, None) => {}
            }
        }
        svg.finish()
    }
}

fn place(rect: Rect) -> String {
    alloc::format!(
        r#"x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}""#,
        rect.left(),
        rect.top(),
        rect.width(),
        rect.height()
    )
}

fn fill(svg: &mut Svg, rect: Rect, [red, green, blue]: Color) {
    writeln!(svg, r##"<rect {} fill="#{red:02x}{green:02x}{blue:02x}"/>"##, place(rect));
}

/// A nested `svg` element clips what it holds.
fn write_text(
    svg: &mut Svg,
    Mark { area, clip, .. }: &Mark,
    text: &str,
    [red, green, blue]: Color,
) {
    let ((x, y), size): ((f64, f64), f64) = (area.center(), area.height());
    let (x, y): (f64, f64) = (x - clip.left(), y - clip.top() + 0.35 * size);
    write!(svg, r#"<svg {}><text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" "#, place(*clip));
    writeln!(svg, r##"fill="#{red:02x}{green:02x}{blue:02x}">{}</text></svg>"##, Escaped(text));
}

fn write_image(svg: &mut Svg, mark: &Mark, image: &Image, shown: Rect) {
    let Mark { area, .. } = mark;
    // The stripes along one axis that show: where each starts, and how wide they are.
    let stripes = |start: f64, len: f64, pixels: u32, (first, shown): (f64, f64)| {
        let wide: f64 = (len / f64::from(pixels)).max(FINEST_DETAIL);
        let numbers = ((first - start) / wide) as u64..=((first + shown - start) / wide) as u64;
        (numbers.map(move |number| start + number as f64 * wide), wide)
    };
    let (lefts, width) =
        stripes(area.left(), area.width(), image.size().width(), (shown.left(), shown.width()));
    let (tops, height) =
        stripes(area.top(), area.height(), image.size().height(), (shown.top(), shown.height()));
    for top in tops {
        let sample = |left: f64| {
            let (x, y): (f64, f64) = Rect::new(left, top, width, height).center();
            (
                left,
                image.color_at((x - area.left()) / area.width(), (y - area.top()) / area.height()),
            )
        };
        for run in
            lefts.clone().map(sample).collect::<Vec<(f64, Color)>>().chunk_by(|a, b| a.1 == b.1)
        {
            if let Some(rect) =
                Rect::new(run[0].0, top, run.len() as f64 * width, height).overlap(shown)
            {
                fill(svg, rect, run[0].1);
            }
        }
    }
}
