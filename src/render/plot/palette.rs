//! Colours that colour-blind readers can tell apart.

pub use plotters::style::RGBColor as Colour;

use crate::document::plot::MOST_SERIES;

// `page.css` finds these four by their values, to swap them in a page's dark theme.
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

/// Evenly spaced colours, between which the others are mixed.
type Gradient = [Colour; 5];

const LIGHT_TO_DARK: Gradient = [
    Colour(0xfb, 0xf8, 0xd4),
    Colour(0xb0, 0xdd, 0xb8),
    Colour(0x4d, 0xb3, 0xc2),
    Colour(0x26, 0x70, 0xb0),
    Colour(0x1b, 0x2c, 0x74),
];
const ORANGE_TO_BLUE: Gradient = [
    Colour(0xa8, 0x48, 0x00),
    Colour(0xf2, 0xb0, 0x70),
    Colour(0xf5, 0xf5, 0xf3),
    Colour(0x86, 0xba, 0xdc),
    Colour(0x0b, 0x55, 0x94),
];

/// Pale yellow at 0, and dark blue at 1.
pub fn light_to_dark(share: f64) -> Colour {
    along(&LIGHT_TO_DARK, share)
}

/// Orange at 0, white at a half, and blue at 1.
pub fn orange_to_blue(share: f64) -> Colour {
    along(&ORANGE_TO_BLUE, share)
}

fn along(gradient: &Gradient, share: f64) -> Colour {
    let segments = gradient.len() - 1;
    let position = share.clamp(0.0, 1.0) * segments as f64;
    let segment = (position as usize).min(segments - 1);
    let weight = position - segment as f64;
    let mix = |from: u8, to: u8| {
        (f64::from(from) * (1.0 - weight) + f64::from(to) * weight).round() as u8
    };
    let Colour(red, green, blue) = gradient[segment];
    let Colour(next_red, next_green, next_blue) = gradient[segment + 1];
    Colour(
        mix(red, next_red),
        mix(green, next_green),
        mix(blue, next_blue),
    )
}

/// A series' colour, mixed with white until it is light enough to write on.
pub fn tint(series: usize) -> Colour {
    let Colour(red, green, blue) = SERIES[series % SERIES.len()];
    let lighter = |channel: u8| 255 - ((255 - u16::from(channel)) * 9 / 20) as u8;
    Colour(lighter(red), lighter(green), lighter(blue))
}

/// Near black or near white, whichever can be read on the background. It is neither `INK` nor
/// `PAPER`, which a page's dark theme would swap while the background stays as it is.
pub fn text_on(Colour(red, green, blue): Colour) -> Colour {
    let luma = 0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue);
    if luma > 125.0 {
        Colour(0x10, 0x10, 0x10)
    } else {
        Colour(0xfe, 0xfe, 0xfe)
    }
}
