//! The machine's own fonts, for the letters in a PNG that the built-in font lacks.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, FontVec};

use super::canvas::Canvas;
use crate::engine::progress::Progress;

static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

static CACHE: LazyLock<Mutex<FontCache>> = LazyLock::new(Mutex::default);

/// What earlier searches found. A search may read every font on the machine.
#[derive(Default)]
struct FontCache {
    loaded: Vec<Arc<FontVec>>,
    /// `None` for a letter that no font has.
    by_letter: HashMap<char, Option<Arc<FontVec>>>,
}

impl FontCache {
    /// Prefers a font that is loaded already, so that a word is set in one font.
    fn find_or_load(&mut self, letter: char, progress: &dyn Progress) -> Option<Arc<FontVec>> {
        let mut loaded = self.loaded.iter();
        if let Some(font) = loaded.find(|font| can_draw(font.as_ref(), letter)) {
            return Some(Arc::clone(font));
        }
        let font = Arc::new(search_installed(letter, progress)?);
        self.loaded.push(Arc::clone(&font));
        Some(font)
    }
}

/// A font of this machine that has the letter.
pub fn fallback_for(letter: char, progress: &dyn Progress) -> Option<Arc<FontVec>> {
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = cache.by_letter.get(&letter) {
        return known.clone();
    }
    let font = cache.find_or_load(letter, progress);
    cache.by_letter.insert(letter, font.clone());
    font
}

/// Whether each letter on the canvas is in some font.
pub fn can_paint(canvas: &Canvas, progress: &dyn Progress) -> bool {
    canvas.texts().all(|line| {
        let mut letters = line.text.chars();
        letters
            .all(|letter| line.style.has_letter(letter) || fallback_for(letter, progress).is_some())
    })
}

fn search_installed(letter: char, progress: &dyn Progress) -> Option<FontVec> {
    // Those most like the built-in font come first: of normal weight, and without serifs.
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let is_bold_or_light = face.weight != fontdb::Weight::NORMAL;
        (is_bold_or_light, name.contains("Serif"), name)
    });
    let load_if_it_has_the_letter = |bytes: &[u8], index| {
        progress.advance(0);
        let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
        if !can_draw(&font, letter) {
            return None;
        }
        FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok()
    };
    faces
        .iter()
        .find_map(|face| INSTALLED.with_face_data(face.id, load_if_it_has_the_letter)?)
}

/// A font may list a letter and have no outline for it, as with coloured emoji.
fn can_draw(font: &impl Font, letter: char) -> bool {
    let glyph = font.glyph_id(letter);
    glyph.0 != 0 && (letter.is_whitespace() || font.outline(glyph).is_some())
}
