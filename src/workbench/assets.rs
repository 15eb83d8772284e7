//! The page's own files, which travel inside the program.

macro_rules! page {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// The page itself, which finds all else under the address `base`.
pub fn index(base: &str) -> String {
    include_str!("page/index.html").replace("<base href=\"/\">", &format!("<base href=\"{base}\">"))
}

pub fn get(name: &str) -> Option<&'static str> {
    let own = page!(
        "workbench.css",
        "api.js",
        "dom.js",
        "store.js",
        "fields.js",
        "rules.js",
        "results.js",
        "forms.js",
        "rows.js",
        "scenario.js",
        "plan.js",
        "jobs.js",
        "panels.js",
        "take.js",
        "files.js",
        "main.js"
    );
    let shared = ("page.css", include_str!("../render/templates/page.css"));
    own.into_iter()
        .chain([shared])
        .find(|(own, _)| *own == name)
        .map(|(_, text)| text)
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
