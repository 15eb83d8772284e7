//! A schedule's page.

use minijinja::context;

use super::templates;
use crate::document::schedule::SchedulePage;
use crate::error::Result;
use crate::render::plot::{self, NARROW, WIDE};

pub fn schedule_page(page: &SchedulePage) -> Result<String> {
    let schedule = &page.schedule;
    let drawing = |width| plot::svg(&plot::draw_schedule(schedule, width), &schedule.title);
    let context = context! {
        title => &page.title,
        opening => templates::text(&page.opening)?,
        wide => drawing(WIDE)?,
        narrow => drawing(NARROW)?,
        body => templates::text(&page.body)?,
    };
    templates::render("schedule.html", context)
}
