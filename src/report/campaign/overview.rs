//! A campaign's run in brief, for a page that follows each change.

use crate::analysis::campaign::campaign_run::CampaignRun;
use crate::analysis::campaign::standings::Contenders;
use crate::document::plot::Plot;

impl CampaignRun<'_> {
    /// The one plot that says most.
    pub fn overview_plot(&self) -> Plot {
        if self.study.setups() == 1 {
            self.cost_bars(&self.study.name)
        } else {
            self.best_map(&self.study.name, Contenders::Habits)
        }
    }
}
