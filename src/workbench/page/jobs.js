// The long jobs: beginning one, following it, stopping it, and showing its report.
//
// A job runs in the server, which keeps the latest of each kind, so a reloaded page finds it again.
// The page asks for its status until it ends. A job carries a stamp of the work that it was begun
// with, by which the page tells that its results are out of date.

import { post } from "./api.js";
import { box, button, byId, commandBox, faultNote, fill, make, note } from "./dom.js";
import { ProgressLine } from "./progress.js";
import { onceSaved } from "./results.js";
import { latest, onView, settled } from "./store.js";

/**
 * @typedef {object} Status A job, as the server tells it. See jobs.rs.
 * @property {"idle" | "working" | "done" | "failed"} state
 * @property {string} [doing] While it works: at what.
 * @property {number | null} [share] While it works: how much of that is done, from 0 to 1.
 * @property {string | null} [left] While it works: how long that should take.
 * @property {string} [message] Why it failed.
 * @property {string[]} [files] Its results.
 * @property {string[]} [needs] Files that its command names, and that are not in the folder.
 * @property {any} [json] What its command prints with `--json`.
 * @property {string} [command]
 * @property {string} [stamp]
 */

/**
 * @typedef {object} Panel What a job's tab has besides its progress and its report.
 * @property {string} lead The sentence at its top.
 * @property {string} verb The text of the button that begins the job.
 * @property {HTMLElement} [controls]
 * @property {() => object} [options] Reads the `controls`. It may throw an error for the user.
 * @property {(json: any) => HTMLElement | undefined} [offer] What can be done with a fresh answer.
 */

const POLL_MS = 150;
/** The kinds of result that are offered to download, in order. */
const DOWNLOAD_TYPES = [".html", ".xlsx", ".csv"];

/** @param {string} job */
function stampFor(job) {
  const { work_stamp, others_stamp } = latest.view;
  return job === "compare" ? work_stamp + others_stamp : work_stamp;
}

/**
 * @param {string} job
 * @param {() => object} readOptions
 * @returns {Promise<Status>}
 */
async function beginJob(job, readOptions = () => ({})) {
  await settled();
  return post(`begin/${job}`, { ...readOptions(), stamp: stampFor(job) });
}

/**
 * Yields the `first` status and each later one, up to that which says that the job has ended.
 * @param {string} job
 * @param {Status} first
 */
async function* statuses(job, first) {
  let status = first;
  yield status;
  while (status.state === "working") {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    status = await post(`job/${job}`);
    yield status;
  }
}

/**
 * Runs a job that shows no progress, and returns how it ended.
 * @param {string} job
 */
export async function runJob(job) {
  let last = await beginJob(job);
  for await (const status of statuses(job, last)) last = status;
  return last;
}

/**
 * A frame that is always as tall as the report in it.
 * @param {string} job
 */
function reportFrame(job) {
  const src = `results/${job}/report.framed.html?at=${Date.now()}`;
  const frame = make("iframe", { title: "The report", src });
  frame.onload = () => {
    const page = frame.contentDocument?.documentElement;
    if (!page) return;
    const fitFrame = () => frame.style.setProperty("height", `${page.offsetHeight + 2}px`);
    new ResizeObserver(fitFrame).observe(page);
  };
  return frame;
}

/**
 * @param {string} job
 * @param {Status} status
 */
function downloads(job, { files = [], needs = [] }) {
  // A plot's files are linked in the report.
  const notOfPlots = files.filter((name) => !files.includes(name.replace(/\.\w+$/, ".svg")));
  const offered = DOWNLOAD_TYPES.flatMap((type) =>
    notOfPlots.filter((name) => name.endsWith(type)),
  );
  const links = [...offered, ...needs].map((name) =>
    make("a", { href: `results/${job}/${encodeURIComponent(name)}`, download: name }, name),
  );
  return box("downloads", make("strong", {}, "Download"), ...links);
}

/**
 * What must be done before its command repeats a job.
 * @param {string} job
 * @param {Status} status
 */
function proviso(job, { needs = [] }) {
  if (job !== "compare") return onceSaved();
  if (needs.length === 0) return ", once your work is saved";
  return `, once your work is saved and you have downloaded ${needs.join(" and ")} into it`;
}

/** A job's tab. */
class JobTab {
  #job;
  #panel;
  /** @type {Status} */
  #status = { state: "idle" };
  /** @type {Status | undefined} The one whose offer is shown. */
  #offered;
  /** Counts the clicks, since only the latest is followed. */
  #latestClick = 0;

  #beginButton;
  #progress = new ProgressLine(() => this.#stop());
  #outdated = make("p", { className: "outdated", hidden: true });
  #offer = make("div");
  #result = make("div");

  /**
   * @param {string} job
   * @param {Panel} panel
   */
  constructor(job, panel) {
    this.#job = job;
    this.#panel = panel;
    const begin = () => this.follow(beginJob(job, panel.options));
    this.#beginButton = button(panel.verb, begin, { className: "main" });
    this.#outdated.textContent =
      "The rules or the scenario have changed since these results. " +
      `Choose "${panel.verb}" again.`;
    fill(
      byId(job),
      make("p", { className: "lead" }, panel.lead),
      panel.controls,
      box("actions", this.#beginButton, this.#progress.element),
      this.#outdated,
      this.#offer,
      this.#result,
    );
  }

  /**
   * Shows each status of the job until it ends, or until the next click.
   * @param {Promise<Status>} first
   */
  async follow(first) {
    const thisClick = ++this.#latestClick;
    try {
      for await (const status of statuses(this.#job, await first)) {
        if (thisClick !== this.#latestClick) return;
        this.#show(status);
      }
    } catch (error) {
      if (thisClick !== this.#latestClick) return;
      this.#show({ state: "failed", message: /** @type {Error} */ (error).message });
    }
  }

  async #stop() {
    await this.follow(post(`stop/${this.#job}`));
    fill(this.#result, note("Stopped."));
  }

  /** @param {Status} status */
  #show(status) {
    this.#status = status;
    byId(this.#job).dataset.state = status.state;
    const hadFocus = this.#progress.element.contains(document.activeElement);
    if (hadFocus && status.state !== "working") this.#beginButton.focus();
    this.#progress.show(status);
    this.#showResult(status);
    this.showAge();
  }

  /** @param {Status} status */
  #showResult(status) {
    const job = this.#job;
    if (status.state === "done") {
      const command = commandBox(status.command ?? "", proviso(job, status));
      fill(this.#result, downloads(job, status), reportFrame(job), command);
    } else if (status.message) {
      const fault = faultNote(status.message);
      fault.role = "alert";
      fill(this.#result, fault);
    } else {
      fill(this.#result);
    }
  }

  /** Marks the results if the work has changed since, and withdraws their offer. */
  showAge() {
    const isDone = this.#status.state === "done";
    const isStale = isDone && this.#status.stamp !== stampFor(this.#job);
    this.#outdated.hidden = !isStale;
    this.#result.classList.toggle("stale", isStale);
    // A button that is made anew between a press and its release gets no click.
    const offered = isDone && !isStale ? this.#status : undefined;
    if (offered !== this.#offered) fill(this.#offer, offered && this.#panel.offer?.(offered.json));
    this.#offered = offered;
  }
}

/**
 * @param {string} job Its name, which is also the id of its tab's panel.
 * @param {Panel} panel
 */
export function startPanel(job, panel) {
  const tab = new JobTab(job, panel);
  onView(() => tab.showAge());
  tab.follow(post(`job/${job}`));
}
