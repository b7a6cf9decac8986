//! Books as SVG.

use super::Numbered;
use super::page::{Anchor, Area, Canvas, Page};
use crate::svg::{Escaped, Svg};
use std::io::{self, Write};

impl Canvas for Svg {
    fn fill(&mut self, Area { x, y, width, height }: Area, grey: f32) {
        let level: u8 = (grey * 255.0) as u8;
        writeln!(
            self,
            r##"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="#{level:02x}{level:02x}{level:02x}"/>"##
        );
    }

    fn text(&mut self, (x, y): (f32, f32), anchor: Anchor, size: f32, text: &str) {
        let anchor: &str = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        writeln!(
            self,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}"{anchor}>{}</text>"#,
            Escaped(text)
        );
    }
}

pub(super) fn write(
    page: &Page,
    count: usize,
    books: impl Iterator<Item = Numbered>,
    writer: &mut impl Write,
) -> io::Result<()> {
    let (width, page_height): (f32, f64) = (page.width, page.height.into());
    let height: f64 = page_height * count as f64;
    let mut svg = Svg::new(format_args!(
        r#"width="{width}pt" height="{height:.2}pt" viewBox="0 0 {width} {height:.2}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" font-weight="bold""#
    ));
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/><defs><g id="frame">"#);
    page.draw_frame(&mut svg);
    writeln!(svg, "</g></defs>");
    for (index, book) in books.enumerate() {
        writeln!(svg, r#"<g transform="translate(0 {:.2})">"#, page_height * index as f64);
        page.draw_book(&book, &mut svg);
        writeln!(svg, r##"<use href="#frame"/></g>"##);
        writer.write_all(svg.take().as_bytes())?;
    }
    writer.write_all(svg.finish().as_bytes())
}
