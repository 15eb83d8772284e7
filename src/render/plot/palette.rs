//! Colours that colour-blind readers can tell apart.

pub use plotters::style::RGBColor as Colour;

use crate::document::plot::MOST_SERIES;

// The pages' style sheet finds these four by their values, to swap them in the dark.
pub const PAPER: Colour = Colour(0xff, 0xff, 0xff);
pub const INK: Colour = Colour(0x1f, 0x23, 0x28);
pub const MUTED: Colour = Colour(0x59, 0x63, 0x6e);
pub const GRID: Colour = Colour(0xe3, 0xe6, 0xea);

/// Okabe and Ito's colours, with an olive and a grey for their yellow and black.
pub const SERIES: [Colour; MOST_SERIES] = [
    Colour(0x00, 0x72, 0xb2),
    Colour(0xd5, 0x5e, 0x00),
    Colour(0x00, 0x9e, 0x73),
    Colour(0xcc, 0x79, 0xa7),
    Colour(0xe6, 0x9f, 0x00),
    Colour(0x56, 0xb4, 0xe9),
    Colour(0x77, 0x77, 0x77),
    Colour(0x99, 0x99, 0x33),
];

/// For the range that a target allows.
pub const TARGET: Colour = SERIES[2];

const RISING: [Colour; 5] = [
    Colour(0xfb, 0xf8, 0xd4),
    Colour(0xb0, 0xdd, 0xb8),
    Colour(0x4d, 0xb3, 0xc2),
    Colour(0x26, 0x70, 0xb0),
    Colour(0x1b, 0x2c, 0x74),
];
const DIVERGING: [Colour; 5] = [
    Colour(0xa8, 0x48, 0x00),
    Colour(0xf2, 0xb0, 0x70),
    Colour(0xf5, 0xf5, 0xf3),
    Colour(0x86, 0xba, 0xdc),
    Colour(0x0b, 0x55, 0x94),
];

/// The colour for a `share` of a heat map's range.
pub fn shade(share: f64, diverging: bool) -> Colour {
    let stops = if diverging { DIVERGING } else { RISING };
    let place = share.clamp(0.0, 1.0) * 4.0;
    let index = (place as usize).min(3);
    let (from, to, part) = (stops[index], stops[index + 1], place - index as f64);
    let mix =
        |from: u8, to: u8| (f64::from(from) * (1.0 - part) + f64::from(to) * part).round() as u8;
    Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// A series' colour, light enough to write on.
pub fn tint(series: usize) -> Colour {
    let Colour(red, green, blue) = SERIES[series % SERIES.len()];
    let lighter = |part: u8| 255 - ((255 - u16::from(part)) * 9 / 20) as u8;
    Colour(lighter(red), lighter(green), lighter(blue))
}

/// The colour for text on a shade. It is neither ink nor paper, so the dark leaves it alone.
pub fn text_on(shade: Colour) -> Colour {
    let lightness =
        0.2126 * f64::from(shade.0) + 0.7152 * f64::from(shade.1) + 0.0722 * f64::from(shade.2);
    if lightness > 125.0 {
        Colour(0x10, 0x10, 0x10)
    } else {
        Colour(0xfe, 0xfe, 0xfe)
    }
}
