//! The workbench: a page in the user's browser, and the server behind it.
//!
//! The page holds the texts of a scenario and a rules file, and sends them with each request. So the
//! server remembers nothing but the jobs, each of which calls one of the `commands`.

mod assets;
mod edit;
mod fields;
mod form_edit;
mod guard;
mod inline;
mod job;
mod jobs;
mod opening;
mod outline;
mod plan_form;
mod plan_setups;
mod retarget;
mod routes;
mod scratch;
mod server;
mod start;
mod typed_value;
mod view;
mod work;
mod work_folder;

pub use server::Server;
