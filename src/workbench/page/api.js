// Asking the server, and the shapes of its answers. routes.rs lists the questions.
//
// When the server stops answering, the window gets the event "stopped", and "resumed" when it is back.

/** @typedef {(string | number)[]} Path A value's place in a file, such as ["training", 0, "length"]. */
/** @typedef {"scenario" | "rules"} FileRole */
/** @typedef {"new" | {file: string} | {shipped: string}} FileChoice */
/** @typedef {Record<string, string>} Values What each field shows, as one would type it. */
/** @typedef {{value: string, label: string}} Choice */

/**
 * @typedef {object} Field The definition of one key, from which its control is made.
 * @property {string} key
 * @property {string} label
 * @property {string} [full_label] For a rule, where it stands without its section's heading.
 * @property {string} help
 * @property {string} shape How a typed text is read, such as "one" or "many". See typed_value.rs.
 * @property {Choice[]} choices If there are none, anything can be typed.
 * @property {{least: number, most: number} | null} range Of a whole number that can be stepped.
 * @property {string} usual What holds if it is left empty.
 * @property {boolean} is_main It is in the form before anyone asks for it.
 */

/**
 * @typedef {object} GroupKind A kind of list that a study can have.
 * @property {string} key Such as "teachers".
 * @property {string} noun For one of its rows, such as "teacher".
 * @property {Field[]} keys Its possible columns.
 */

/**
 * @typedef {object} TableKind What a kind of study can hold.
 * @property {Field[]} keys
 * @property {GroupKind[]} groups
 * @property {Field[]} target The keys of a target that is about such a study.
 */

/**
 * @typedef {object} InlineGroup A list whose rows are written in the scenario.
 * @property {number} rows How many the form shows.
 * @property {number} more How many follow those.
 * @property {string[]} keys Those that any row sets.
 */

/**
 * @typedef {object} RosterGroup A list whose rows are in a spreadsheet.
 * @property {string} file
 * @property {string[]} columns The headings that the scenario gives a key.
 */

/**
 * @typedef {object} Table A study, a campaign or a target.
 * @property {[kind: string, index: number]} path
 * @property {string[]} keys Those that it sets, but for its groups.
 * @property {Record<string, InlineGroup | RosterGroup>} groups
 */

/**
 * @typedef {object} Outline The scenario as the forms see it.
 * @property {Table[]} tables
 * @property {{path: Table["path"], name: string}[]} studies The tables that a target can be about.
 * @property {Values} values By `pathKey`.
 * @property {Record<string, TableKind>} fields By kind of study, and under "top" for the whole file.
 */

/**
 * @typedef {object} Fault An error, with the place that it is about.
 * @property {FileRole} [role] The file that it is in.
 * @property {Path | null} [path]
 * @property {number | null} [line]
 * @property {string} message
 * @property {string} [as_written] The same for the Text tab, with the keys as they are in the file.
 * @property {{label: string, list: Path} | null} [missing_skill] One that a campaign's skills lack.
 */

/** @typedef {{here: string[], there: string[]}} Differences The lines that only one side has. */

/**
 * @typedef {object} OpenFile See draft/file.rs.
 * @property {string} name
 * @property {string} text
 * @property {"saved" | "untouched" | "edited" | "missing" | "differs" | "unreadable"} state
 * @property {boolean} needs_saving
 * @property {Differences} [differences] From its file, if that differs.
 * @property {string} [why] It is unreadable.
 */

/**
 * @typedef {object} Edit A form's change to one place in a file. See form_edit.rs.
 * @property {FileRole} role
 * @property {Path} path
 * @property {"set" | "add" | "remove" | "use-roster" | "inline" | "add-missing-skills"} do
 * @property {string} [text] To set: what was typed.
 * @property {string} [shape] To set: how to read that.
 * @property {Values} [values] To add: what the new row or table starts with.
 * @property {string} [file] The roster to use.
 */

/**
 * @typedef {{do: string, edits?: Edit[], typing?: string} & Record<string, any>} Action
 * What a page asks of the draft. See draft/change.rs, which has the `Reply` too.
 */

/**
 * @typedef {{outcome: "done"}
 *   | {outcome: "remark", remark: string}
 *   | {outcome: "has_dependents", dependents: string[]}
 *   | {outcome: "differs", name: string, differences: Differences, stamp: string}
 *   | {outcome: "refused", message: string}} Reply
 */

/**
 * @typedef {object} SeenColumn A column of a spreadsheet.
 * @property {string} heading
 * @property {string} spelling Its key among the roster's settings.
 * @property {string[]} sample
 * @property {string} read_as A key, a skill or "note". If it is in doubt, only the likeliest.
 * @property {boolean} is_in_doubt
 */

/** @typedef {{columns: SeenColumn[], skills: string[]}} SeenHeader */
/** @typedef {{is_copy: boolean, header: SeenHeader | null}} SeenRoster */

/** @typedef {{title: string, choices: {label: string, values: Values}[]}} Axis */

/**
 * @typedef {object} Setups A study's setups, for the plan's form to be filled in from.
 * @property {string} name
 * @property {Values} fixed What they all share.
 * @property {Axis[]} axes What varies among them, such as the teacher.
 */

/** @typedef {{key: string, said: string}} Difference A rule that is not the book's, in words. */

/**
 * @typedef {object} View The answer to every change: all that the page shows, but for the figures.
 * @property {string} stamp Differs whenever the view would.
 * @property {string} work_stamp Differs whenever results would.
 * @property {string} others_stamp Of the starting rules and the pins.
 * @property {number} revision
 * @property {Record<FileRole, OpenFile>} files
 * @property {string[]} set_aside The files that are not open, and have unsaved changes.
 * @property {{name: string, differences: Differences} | null} followed A file that was read again.
 * @property {string | null} store_error Why the draft is not kept on disk.
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} is_at_start The rules are the starting ones.
 * @property {string[]} pins
 * @property {Record<string, unknown>} entries
 * @property {string} check_command
 * @property {Fault | null} fault Why there are no figures.
 * @property {Record<string, SeenRoster>} rosters By the `pathKey` of their group.
 * @property {{fields: Field[], values: Values, differences: Difference[] | null, bonuses: number[]}} rules
 * @property {Outline | null} scenario None while its text cannot be read.
 * @property {{fields: Field[], studies: Setups[] | null}} plan
 */

/** The server does not answer. The page says so once, and not for each request. */
export class StoppedError extends Error {
  constructor() {
    super("The workbench has stopped.");
  }
}

let wasReachable = true;

/** @param {boolean} isReachable */
function noteReachable(isReachable) {
  if (isReachable === wasReachable) return;
  wasReachable = isReachable;
  dispatchEvent(new Event(isReachable ? "resumed" : "stopped"));
}

/**
 * Throws the server's message if it refuses.
 * @param {string} question The address under `api/`.
 * @param {unknown} body A file is sent as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function post(question, body = {}) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${question}`, request).catch(() => undefined);
  // A workbench that was started again has a new token, and forbids the old one.
  const isReachable = response !== undefined && response.status !== 403;
  noteReachable(isReachable);
  if (!isReachable) throw new StoppedError();
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
