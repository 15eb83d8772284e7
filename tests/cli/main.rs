//! The real program, run as a user would. A file for each command, and for each promise that spans them.

mod audit;
mod campaign;
mod campaign_input;
mod compare;
mod desk;
mod files;
mod findings;
mod floors;
mod input;
mod levers;
mod limits;
mod manual;
mod odds;
mod plan;
mod plots;
mod promises;
mod reference;
mod rosters;
mod run;
mod setup_commands;
mod sheet;
mod spreadsheets;
mod targets;
mod trace;
mod workbooks;
