//! The page's own files, which travel inside the program.

/// The text of the file in `page/` that has this name, if it is one of those listed.
macro_rules! file_named {
    ($name:ident among $($listed:literal),*) => {
        match $name {
            $($listed => Some(include_str!(concat!("page/", $listed))),)*
            _ => None,
        }
    };
}

/// The page itself, which finds all else under the address `base`.
pub fn index(base: &str) -> String {
    include_str!("page/index.html").replace("<base href=\"/\">", &format!("<base href=\"{base}\">"))
}

pub fn get(name: &str) -> Option<&'static str> {
    // The reports have this style too.
    if name == "page.css" {
        return Some(include_str!("../render/templates/page.css"));
    }
    file_named!(name among
        "workbench.css",
        "forms.css",
        "answers.css",
        "screens.css",
        "downtime.css",
        "api.js",
        "dom.js",
        "tabs.js",
        "unsent.js",
        "store.js",
        "live.js",
        "progress.js",
        "text.js",
        "fields.js",
        "steps.js",
        "rules.js",
        "results.js",
        "forms.js",
        "keys.js",
        "roster.js",
        "rows.js",
        "scenario.js",
        "plan.js",
        "downtime.js",
        "downtime-entries.js",
        "downtime-form.js",
        "downtime-log.js",
        "downtime-timetable.js",
        "jobs.js",
        "panels.js",
        "tune.js",
        "take.js",
        "saving.js",
        "files.js",
        "pins.js",
        "main.js")
}

pub fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
