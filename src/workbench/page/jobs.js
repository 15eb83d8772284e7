// The long jobs: beginning one, watching it, stopping it, and showing its report.

import { post } from "./api.js";
import { box, button, byId, command, fill, make, note, showError } from "./dom.js";
import { onceSaved } from "./results.js";
import { settled, stamp, state, watch } from "./store.js";

/**
 * @typedef {{state: string, doing?: string, share?: number | null, message?: string, files?: string[],
 *   needs?: string[], json?: any, command?: string, stamp?: string}} Status
 * @typedef {{lead: string, verb: string, controls?: HTMLElement, options?: () => object,
 *   answer?: (json: any, isStale: boolean) => HTMLElement | false}} Panel
 */

const POLL = 150;

/** @type {(job: string) => string} */
const stampFor = (job) => stamp() + (job === "compare" ? state.work.start.text : "");

/** @type {(job: string, options?: () => object) => Promise<Status>} */
export async function begin(job, options = () => ({})) {
  await settled();
  return post(`begin/${job}`, {
    work: state.work,
    start: state.work.start.text,
    options: options(),
    stamp: stampFor(job),
  });
}

/** @type {(job: string, status: Status, show: (status: Status) => unknown) => Promise<Status>} Until it ends, or `show` returns false. */
export async function follow(job, status, show) {
  while (show(status) !== false && status.state === "working") {
    await new Promise((resolve) => setTimeout(resolve, POLL));
    status = await post(`job/${job}`);
  }
  return status;
}

/** @type {(job: string) => HTMLElement} */
function report(job) {
  const frame = make("iframe", {
    title: "The report",
    src: `results/${job}/report.html?at=${Date.now()}`,
  });
  frame.onload = () => {
    const page = frame.contentDocument?.documentElement;
    if (page)
      new ResizeObserver(() =>
        frame.style.setProperty("height", `${page.offsetHeight + 2}px`),
      ).observe(page);
  };
  return frame;
}

/** @type {(job: string, status: Status) => HTMLElement} */
function downloads(job, { files = [], needs = [] }) {
  const isPlot = (/** @type {string} */ name) => files.includes(name.replace(/\.\w+$/, ".svg"));
  const first = files.filter((name) => !isPlot(name) && /\.(html|xlsx|csv)$/.test(name));
  const order = (/** @type {string} */ name) =>
    ["html", "xlsx", "csv"].findIndex((end) => name.endsWith(end));
  const link = (/** @type {string} */ name) =>
    make("a", { href: `results/${job}/${encodeURIComponent(name)}`, download: name }, name);
  return box(
    "downloads",
    make("strong", {}, "Download"),
    ...first.toSorted((a, b) => order(a) - order(b)).map(link),
    ...needs.map(link),
  );
}

/** @type {(job: string, status: Status) => string} What must be done before its command repeats a job. */
function proviso(job, { needs = [] }) {
  if (job !== "compare") return onceSaved();
  if (needs.length === 0) return ", once your work is saved";
  return `, once your work is saved and you have downloaded ${needs.join(" and ")} into it`;
}

/** @type {(job: string, panel: Panel) => void} */
export function startPanel(job, { lead, verb, controls, options, answer }) {
  const progress = make("div", { className: "progress", role: "status" });
  const bar = make("progress", { ariaLabel: "Progress" });
  const doing = make("span");
  const outdated = make("p", { className: "outdated", hidden: true });
  const found = box("");
  const result = box("");
  /** @type {Status} */
  let shown = { state: "idle" };
  // Only the latest click is followed.
  let turn = 0;
  const showAge = () => {
    const isStale = shown.state === "done" && shown.stamp !== stampFor(job);
    Object.assign(outdated, {
      hidden: !isStale,
      textContent: `The rules or the scenario have changed since these results. Choose "${verb}" again.`,
    });
    result.classList.toggle("stale", isStale);
    fill(found, shown.state === "done" && answer?.(shown.json, isStale));
  };
  const show = (/** @type {Status} */ status) => {
    const isWorking = status.state === "working";
    const hadStop = document.activeElement === stop;
    shown = status;
    byId(job).dataset.state = status.state;
    stop.hidden = !isWorking;
    if (hadStop && !isWorking) go.focus();
    if (typeof status.share === "number") bar.value = status.share;
    else bar.removeAttribute("value");
    if (doing.textContent !== status.doing) doing.textContent = status.doing ?? "";
    if (isWorking !== progress.hasChildNodes())
      fill(progress, isWorking && bar, isWorking && doing);
    if (status.state === "done")
      fill(
        result,
        downloads(job, status),
        report(job),
        command(status.command ?? "", proviso(job, status)),
      );
    else
      fill(
        result,
        status.message && make("p", { className: "fault", role: "alert" }, status.message),
      );
    showAge();
  };
  const run = async (/** @type {Promise<Status>} */ first) => {
    const thisTurn = ++turn;
    try {
      await follow(job, await first, (status) => thisTurn === turn && show(status));
    } catch (error) {
      if (thisTurn === turn)
        show({ state: "failed", message: /** @type {Error} */ (error).message });
    }
  };
  const go = button(verb, () => run(begin(job, options)), { className: "main" });
  const stop = button(
    "Stop",
    () => run(post(`stop/${job}`)).then(() => fill(result, note("Stopped.")), showError),
    { hidden: true },
  );
  fill(
    byId(job),
    make("p", { className: "lead" }, lead),
    controls,
    box("actions", go, stop, progress),
    outdated,
    found,
    result,
  );
  watch(showAge);
  run(post(`job/${job}`));
}
