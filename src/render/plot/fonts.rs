//! The machine's own fonts, for letters that the built-in one lacks.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, FontVec};

use super::canvas::{Canvas, Shape};

static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

#[derive(Default)]
struct Found {
    fonts: Vec<Arc<FontVec>>,
    by_letter: HashMap<char, Option<Arc<FontVec>>>,
}

/// A coloured emoji has no outline.
fn has(font: &impl Font, letter: char) -> bool {
    font.glyph_id(letter).0 != 0
        && (letter.is_whitespace() || font.outline(font.glyph_id(letter)).is_some())
}

/// A font of this machine that has the letter.
pub fn other(letter: char) -> Option<Arc<FontVec>> {
    static FOUND: LazyLock<Mutex<Found>> = LazyLock::new(Mutex::default);
    let Found { fonts, by_letter } = &mut *FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || {
        let mut faces: Vec<_> = INSTALLED.faces().collect();
        faces.sort_by_key(|face| {
            (
                face.weight != fontdb::Weight::NORMAL,
                face.post_script_name.contains("Serif"),
                &face.post_script_name,
            )
        });
        let load = |bytes: &[u8], index| {
            FontRef::try_from_slice_and_index(bytes, index)
                .ok()
                .filter(|font| has(font, letter))?;
            FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok()
        };
        faces
            .iter()
            .find_map(|face| INSTALLED.with_face_data(face.id, load)?)
            .map(Arc::new)
    };
    let known = || {
        fonts
            .iter()
            .find(|font| has(&***font, letter))
            .cloned()
            .or_else(|| search().inspect(|font| fonts.push(Arc::clone(font))))
    };
    by_letter.entry(letter).or_insert_with(known).clone()
}

/// Whether some font has each of its letters.
pub fn can_paint(canvas: &Canvas) -> bool {
    canvas.shapes.iter().all(|shape| match shape {
        Shape::Text { text, style, .. } => text
            .chars()
            .all(|letter| style.font().glyph_id(letter).0 != 0 || other(letter).is_some()),
        _ => true,
    })
}
