//! Books as PDF, in a font that every reader has.

use super::Numbered;
use super::page::{Anchor, Area, Canvas, Page};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::io::{self, Write};
use std::vec::Vec;

const FONT: Name = Name(b"F");

/// The character's code in WinAnsiEncoding, which is Latin-1 with these in place of its controls.
pub(super) fn encode(character: char) -> Option<u8> {
    const FROM_128: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";
    match character {
        ' '..='~' | '\u{a0}'..='ÿ' => Some(character as u8),
        '\0' => None,
        _ => FROM_128.chars().position(|known| known == character).map(|place| 128 + place as u8),
    }
}

/// The widths in Helvetica Bold, for a font of size 1.
fn width_in_an_id(character: char) -> f32 {
    match character {
        'T' => 0.611,
        '-' => 0.333,
        _ => 0.556,
    }
}

struct Sheet {
    content: Content,
    /// A PDF measures from the bottom.
    height: f32,
}

/// Long decimals would double the file.
fn rounded(points: f32) -> f32 {
    (points * 100.0).round() / 100.0
}

impl Canvas for Sheet {
    fn fill(&mut self, area: Area, grey: f32) {
        let [x, y, width, height] =
            [area.x, self.height - area.y - area.height, area.width, area.height].map(rounded);
        self.content.set_fill_gray(grey).rect(x, y, width, height).fill_nonzero();
    }

    fn text(&mut self, (x, y): (f32, f32), anchor: Anchor, size: f32, text: &str) {
        let width: f32 = size * text.chars().map(width_in_an_id).sum::<f32>();
        let x: f32 = match anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::End => x - width,
        };
        let codes: Vec<u8> = text.chars().filter_map(encode).collect();
        self.content.set_fill_gray(0.0).begin_text().set_font(FONT, rounded(size));
        self.content.next_line(rounded(x), rounded(self.height - y)).show(Str(&codes)).end_text();
    }
}

pub(super) fn write(
    page: &Page,
    books: impl Iterator<Item = Numbered>,
    writer: &mut impl Write,
) -> io::Result<()> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, font, frame, info] = [(); 5].map(|()| next.bump());
    let blank = || Sheet { content: Content::new(), height: page.height };
    pdf.catalog(catalog).pages(tree);
    pdf.type1_font(font)
        .base_font(Name(b"Helvetica-Bold"))
        .encoding_predefined(Name(b"WinAnsiEncoding"));
    pdf.document_info(info).title(TextStr(page.title));
    let mut sheet: Sheet = blank();
    page.draw_frame(&mut sheet);
    pdf.stream(frame, &sheet.content.finish());

    let mut pages: Vec<Ref> = Vec::new();
    for book in books {
        let ([id, numbers], mut sheet) = ([(); 2].map(|()| next.bump()), blank());
        page.draw_book(&book, &mut sheet);
        pdf.stream(numbers, &sheet.content.finish());
        let mut entry = pdf.page(id);
        entry
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, page.width, page.height))
            .contents_array([numbers, frame]);
        entry.resources().fonts().pair(FONT, font);
        entry.finish();
        pages.push(id);
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    writer.write_all(&pdf.finish())
}
