// Asking the server, and what it answers.

/**
 * @typedef {(string | number)[]} Path
 * @typedef {"scenario" | "rules"} FileRole
 * @typedef {{name: string, text: string}} OpenFile
 * @typedef {{value: string, label: string}} Choice
 * @typedef {{key: string, label: string, help: string, shape: string, choices: Choice[],
 *   range: {least: number, most: number} | null, usual: string, is_main: boolean}} Field
 * @typedef {{key: string, noun: string, keys: Field[]}} GroupKind
 * @typedef {{keys: Field[], groups: GroupKind[], target: Field[]}} TableKind
 * @typedef {{rows: number, more: number, keys: string[]} | {file: string, columns: string[]}} Group
 * @typedef {{path: [string, number], keys: string[], groups: Record<string, Group>}} Table
 * @typedef {{paper?: FileRole, path?: Path | null, line?: number | null, message: string}} Fault
 * @typedef {{name: string, table: string, choices: {column: string, title: string}[],
 *   by: string | null, plots: string[]}} Study
 * @typedef {{remarks: string, studies: Study[],
 *   targets?: {table: string, summary: string, command: string, json: unknown}}} Results
 * @typedef {Record<string, string>} Values
 * @typedef {{name: string, fixed: Values,
 *   axes: {title: string, choices: {label: string, values: Values}[]}[]}} Setups
 * @typedef {{work: Record<FileRole, OpenFile>, refused: string | null, fault: Fault | null, results: Results | null,
 *   rules: {fields: Field[], values: Values, differences: {key: string, said: string}[] | null},
 *   scenario: {tables: Table[], studies: {path: Table["path"], name: string}[], values: Values,
 *     fields: Record<string, TableKind>} | null,
 *   plan: {fields: Field[], studies: Setups[] | null}}} View
 */

let isReachable = true;

/** @param {boolean} now */
function reached(now) {
  if (now === isReachable) return;
  isReachable = now;
  dispatchEvent(new Event(now ? "resumed" : "stopped"));
}

/** @type {(what: string, body?: unknown) => Promise<any>} */
export async function post(what, body = {}) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${what}`, request).catch(() => undefined);
  // A workbench that was started again has a new token.
  reached(response !== undefined && response.status !== 403);
  if (!response || !isReachable)
    throw Object.assign(new Error("The workbench has stopped."), { name: "Stopped" });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
