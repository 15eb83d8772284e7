//! The draft: all that is on the workbench, saved or not. The server owns it, and every tab shows it.
//!
//! | file | its job |
//! | --- | --- |
//! | [`file`] | one file's text, and how it stands against the disk |
//! | [`files`] | the files in hand, and which two are open |
//! | [`history`] | undo and redo |
//! | [`store`] | keeping the draft in a hidden file of the folder |
//! | [`change`] | what a page may ask for |
//! | [`session`] | making those changes, one at a time |
//! | [`saving`] | writing a file, perhaps under a new name |

pub mod change;
pub mod file;
pub mod files;
mod history;
mod saving;
pub mod session;
pub mod store;
