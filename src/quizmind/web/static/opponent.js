// Setting up an opponent: choosing its questions, and following the download and the training.

import { account } from "./account.js";
import { droppedFiles } from "./dropping.js";
import { $, el, fill, on, request, showProblem } from "./shared.js";

const POLL = 500;

let status; // null where the server offers no set-up
let isOpen = false;
let isInMatch = false;
let isUploading = false;
let isCutOff = false;
let timer, changed, play;

const source = () => $("opponent-form").elements.source.value;
const plural = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

// `onChange` is called when the new opponent is in place, and `onPlay` to start a match with it.
export async function offerSetup(onChange, onPlay) {
  [changed, play] = [onChange, onPlay];
  status = await request("setup").catch(() => null);
  if (status?.files.length) $("opponent-form").elements.source.value = "files";
  isOpen = Boolean(status) && (!status.has_model || !["idle", "ready"].includes(status.state));
  if (status) show(status);
  return Boolean(status);
}

export const canSetUp = () => request("setup").then(() => true, () => false);

export async function openSetup() {
  location.hash = "play";
  isOpen = true;
  await (["idle", "ready"].includes(status?.state) ? send("start-over") : refresh());
}

export function hideSetupForMatch(hidden) {
  isInMatch = hidden;
  if (hidden && status?.state === "ready") isOpen = false;
  if (status) show(status);
}

function statusLine({ state, stage, task, done, total, seconds_left: left }) {
  if (state === "ready") return "Your opponent is ready. It will be here next time, too.";
  if (state === "stopped") return "Set-up was stopped. Resuming keeps whatever was downloaded.";
  if (state === "failed") return "Set-up didn't finish.";
  const wait = left === null ? "" : left < 60 ? ", under a minute left" : `, about ${plural(Math.round(left / 60), "minute")} left`;
  if (stage === "Downloading" && task) return `Downloading: ${done} of ${plural(total, "set")}${wait}`;
  return task ? `${stage}: ${task[0].toLowerCase()}${task.slice(1)}` : `${stage}…`;
}

function show(next) {
  const wasRunning = status.state === "running";
  status = next;
  const { state, files } = status;
  const isRunning = state === "running";
  $("opponent").hidden = !isOpen || isInMatch;
  $("change-opponent").hidden = isOpen;
  $("opponent-form").hidden = state !== "idle";
  $("opponent-run").hidden = state === "idle";

  $("opponent-why").textContent = status.has_model
    ? "The new one takes the place of the one you have, once it is finished."
    : "Your opponent knows only a few starter questions so far. Give it past tournaments to learn from, on this computer.";
  $("opponent-close").hidden = !status.has_model;
  $("from-qbreader").hidden = source() !== "qbreader";
  $("from-files").hidden = source() !== "files";
  if (!isUploading) $("dropped").textContent = files.length ? `${plural(files.length, "file")} ready.` : "";
  $("remove-files").hidden = !files.length || isUploading;
  $("opponent-start").disabled = isUploading || (source() === "files" && !files.length);

  $("opponent-status").textContent = statusLine(status);
  $("opponent-progress").hidden = !isRunning;
  if (status.total) Object.assign($("opponent-progress"), { max: status.total, value: status.done });
  else $("opponent-progress").removeAttribute("value");
  $("opponent-error").textContent = status.error;
  fill("opponent-notes", isRunning && status.notes.map((note) => el("p.quiet", note)));
  $("opponent-skipped").hidden = !status.warnings.length;
  fill("opponent-warnings", status.warnings.map((warning) => el("p.quiet", warning)));
  $("opponent-play").hidden = state !== "ready";
  $("opponent-cancel").hidden = !isRunning;
  $("opponent-resume").textContent = state === "failed" ? "Try again" : "Resume";
  $("opponent-resume").hidden = $("opponent-over").hidden = !["stopped", "failed"].includes(state);

  clearTimeout(timer);
  if (isRunning) timer = setTimeout(poll, POLL);
  if (wasRunning && state === "ready") changed();
}

const refresh = async () => show(await request("setup"));

// If the server is restarted, the page finds it again.
async function poll() {
  const next = await request("setup").catch((error) => showProblem(error.message));
  if (next && isCutOff) showProblem("");
  isCutOff = !next;
  show(next ?? status);
}

const send = async (action, body = {}) => show(await request(`setup/${action}`, body));

async function upload(given) {
  // A backup has each file twice, and only its .json is read.
  const names = new Set(given.map((file) => file.name));
  const files = given.filter(({ name }) => !(name.endsWith(".bson") && names.has(name.replace(/bson$/, "json"))));
  isUploading = true;
  show(status);
  const problems = [];
  for (const [at, file] of files.entries()) {
    $("dropped").textContent = `Reading ${file.name} (${at + 1} of ${files.length})…`;
    const read = await request("setup/files", file).catch((error) => void problems.push(error.message));
    if (read) $("dropped-read").append(account(read, { isSecret: true }));
    $("dropped-box").hidden = !$("dropped-read").hasChildNodes();
    fill("refused", problems.map((problem) => el("p.flag", "Left out: ", problem)));
  }
  isUploading = false;
  await refresh();
}

on("opponent-form", "change", () => show(status));
on("opponent-form", "submit", () => send("start", {
  source: source(), difficulty: $("opponent-level").value, newest: Number($("opponent-sets").value),
  model: $("opponent-form").elements.model.value,
}));
on("opponent-files", "change", async () => {
  const files = [...$("opponent-files").files];
  $("opponent-files").value = "";
  await upload(files);
});
on("opponent", "dragover", (event) => event.preventDefault());
on("opponent", "drop", async (event) => {
  event.preventDefault();
  if (status.state !== "idle" || isUploading) return;
  $("opponent-form").elements.source.value = "files";
  await upload(await droppedFiles(event));
});
on("remove-files", "click", () => {
  fill("refused");
  fill("dropped-read");
  $("dropped-box").hidden = true;
  return send("remove-files");
});
on("opponent-cancel", "click", () => send("cancel"));
on("opponent-resume", "click", () => send("start", status.plan));
on("opponent-over", "click", () => send("start-over"));
on("opponent-play", "click", () => play());
on("opponent-close", "click", () => { isOpen = false; show(status); });
on("change-opponent", "click", () => { isOpen = true; return send("start-over"); });
