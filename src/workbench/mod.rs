//! The workbench: a page in the user's browser, and the server behind it.
//!
//! The server owns the `draft`: the scenario and the rules as they are being edited. A page sends it
//! changes, and gets a `view` back. The figures are worked out apart, as `live` answers, and each long
//! job calls one of the `commands`.

mod assets;
mod background;
mod dependents;
mod downtime_tab;
mod draft;
mod fault;
mod fields;
mod form_edit;
mod form_words;
mod guard;
mod inline;
mod job;
mod jobs;
mod listing;
mod live;
mod live_drawing;
mod log_table;
mod missing_skills;
mod opening;
mod outline;
mod path;
mod plan_form;
mod plan_setups;
mod references;
mod retarget;
mod routes;
mod scratch;
mod server;
mod stamp;
mod start;
mod toml_text;
mod typed_value;
mod view;
mod work;
mod work_folder;

pub use server::Server;
