import { account } from "./account.js";
import { findingCard } from "./finding.js";
import { Followed, waitOf } from "./job.js";
import { $, button, counted, el, fill, on, redraw, request, showProblem } from "./shared.js";

const PAGE = 50;

let bank = null; // the server's latest word on it
let questions = [];
let order = new Map(); // a question keeps the place that it first had, so none jumps from under a click
let shownCount = PAGE;
let latestChoice = 0;
let saving = Promise.resolve();

const keyless = () => questions.filter((question) => question.key === null && !question.is_left_out);
const drafts = () => keyless().filter((question) => question.is_sure);
const toReview = () => questions.filter((question) => question.flags?.length && !question.is_decided && !question.is_left_out);
const size = (megabytes) => (megabytes < 1000 ? `${megabytes} MB` : `${(megabytes / 1000).toFixed(1)} GB`);

function placeOf({ at, flags = [], rank, is_confirmed: isConfirmed }) {
  const wanted = bank.answered ? $("exam-order").value : "all";
  if (wanted === "flagged") return flags.length ? rank : null;
  return wanted === "unconfirmed" && isConfirmed ? null : at;
}

function showQuestions() {
  for (const question of questions) {
    const place = placeOf(question);
    if (place !== null && !order.has(question.at)) order.set(question.at, place);
  }
  const chosen = questions.filter(({ at }) => order.has(at)).sort((a, b) => order.get(a.at) - order.get(b.at));
  redraw($("findings"), chosen.slice(0, shownCount), (question) => findingCard(question, decide));
  $("exam-more").hidden = chosen.length <= shownCount;
  $("exam-more").textContent = `Show more (${(chosen.length - shownCount).toLocaleString()} left)`;
}

function statusLine({ state, answered, flagged, megabytes }) {
  const count = `Checked ${answered} of ${questions.length}`;
  if (state === "read") return "Check below that the questions and keys were read rightly, then start.";
  if (state === "done") return `${count}. ${flagged}${toReview().length ? ` ${toReview().length} left to review.` : ""}`;
  if (state !== "running") return `${state === "failed" ? "Stopped" : "Cancelled"}. ${count}. ${flagged}`;
  if (answered) return `${count}${waitOf(bank)}; ${questions.filter(({ flags }) => flags?.length).length} flagged so far.`;
  return megabytes ? `Downloading the models: ${size(megabytes)} to go.` : "Loading the reader…";
}

function notesLine(notes) {
  const remove = button("Do without them", () => {
    $("notes").value = "";
    return choose(() => audit.key);
  }, "button.link");
  return el("p.quiet", `Notes: ${notes.map(({ name }) => name).join(", ")}. `, notes.flatMap(({ warnings }) => warnings).join(" "), " ", remove);
}

function showBank() {
  const { state, answered, megabytes } = bank;
  const canStart = !["running", "done"].includes(state);
  $("exam-run").hidden = $("exam-results").hidden = false;
  $("exam-error").textContent = bank.error ?? "";
  $("exam-keys").textContent = bank.keys + (keyless().length ? " The solver's answers are offered as a draft key, for you to check." : "");
  redraw($("exam-notes"), bank.notes.length ? [bank.notes] : [], notesLine);
  $("exam-download-note").textContent = canStart && megabytes
    ? `Starting will first download ${size(megabytes)} of language models from Hugging Face, once. Your questions stay on this computer.` : "";
  $("exam-status").textContent = statusLine(bank);
  $("exam-unchecked").textContent = bank.unchecked.join(" ");
  Object.assign($("exam-progress"), { max: questions.length, value: answered, hidden: state !== "running" });
  Object.assign($("exam-start"), { hidden: !canStart, disabled: false, textContent: answered ? "Go on" : "Start" });
  $("exam-stop").hidden = state !== "running";
  Object.assign($("exam-drafts"), { hidden: state === "running" || !drafts().length, textContent: `Accept ${counted(drafts().length, "sure draft key")}` });
  Object.assign($("exam-download"), { hidden: state === "running" || !answered, href: `/api/${audit.path("/csv")}` });
  $("exam-order").parentElement.hidden = !answered;
  if (!$("exam-format").length) fill("exam-format", bank.formats.map(([ending, name]) => new Option(name, ending)));
  showQuestions();
}

function clear() {
  [bank, questions, order, shownCount] = [null, [], new Map(), PAGE];
  for (const id of ["exam-run", "exam-results", "exam-more"]) $(id).hidden = true;
  for (const id of ["bank-read", "findings", "exam-error"]) fill(id);
}

const audit = new Followed("audits", {
  query: () => (bank ? `?start=${bank.answered}` : ""),
  show(reply) {
    for (const question of reply.questions) questions[question.at] = question;
    if (reply.read && !bank) fill("bank-read", account({ ...reply.read, first: [] }));
    if (reply.answered && !bank?.answered) {
      $("exam-order").value = questions.every(({ key }) => key === null) ? "all" : "flagged";
      order = new Map();
    }
    bank = reply;
    showBank();
  },
  fail(message, isGone) {
    if (isGone) clear();
    $("exam-error").textContent = message;
  },
});

// One after another, so that the last click is the one that stands.
function decide(decisions) {
  const mine = latestChoice;
  const path = audit.path("/decisions");
  const reply = saving.then(() => request(path, decisions));
  saving = reply.catch(() => {});
  const focused = document.activeElement.closest("#findings > *")?.id;
  return reply.then(({ questions: changed, ...summary }) => {
    if (mine !== latestChoice) return;
    for (const question of changed) questions[question.at] = question;
    Object.assign(bank, summary);
    showProblem("");
    showBank();
    if (document.activeElement === document.body) ($(focused)?.querySelector("input:checked") ?? $(focused)?.querySelector("input"))?.focus({ preventScroll: true });
  }, (error) => {
    if (mine === latestChoice) {
      fill("findings"); // so that no option looks chosen that isn't
      showQuestions();
    }
    showProblem(`That change wasn't saved. ${error.message}`);
  });
}

async function sendNotes(key) {
  await request(`audits/${key}/notes`, []);
  try {
    const uploads = [];
    for (const file of $("notes").files) uploads.push((await request("uploads/notes", file)).key);
    await request(`audits/${key}/notes`, uploads);
    return "";
  } catch (error) {
    $("notes").value = "";
    return `${error.message} No notes are in use.`;
  }
}

// `getKey` gives the bank's key on the server. Old results go at once, whatever comes of it.
async function choose(getKey, withNotes = true) {
  const mine = ++latestChoice;
  audit.pause();
  clear();
  $("bank-read").textContent = "Reading…";
  try {
    const key = await getKey();
    const problem = withNotes ? await sendNotes(key) : "";
    if (mine !== latestChoice) return;
    await audit.follow(key);
    if (problem) $("exam-error").textContent = problem;
  } catch (error) {
    if (mine === latestChoice) audit.fail(error.message, true);
  }
}

function mayLeaveBank() {
  if (bank && !bank.is_saved && !confirm("You made changes, and haven't downloaded the corrected bank. Drop those changes?")) return false;
  audit.forget();
  return true;
}

on("bank", "click", () => ($("bank").value = "")); // so that a file can be chosen again, once it is mended
on("bank", "change", async () => {
  const [file] = $("bank").files;
  if (file && mayLeaveBank()) await choose(async () => (await request("uploads/bank", file)).key);
  else $("bank").value = "";
});
on("notes", "change", () => audit.key && choose(() => audit.key));
on("exam-starter", "click", () => {
  if (!mayLeaveBank()) return undefined;
  $("bank").value = $("notes").value = "";
  return choose(async () => (await request("audits/starter", {})).key, false);
});
on("exam-form", "submit", async () => {
  $("exam-start").disabled = true;
  await request(audit.path("/start"), {}).finally(() => audit.follow());
});
on("exam-stop", "click", () => request(audit.path("/cancel"), {}).finally(() => audit.follow()));
on("exam-drafts", "click", () => decide({ keys: Object.fromEntries(drafts().map(({ at, choice }) => [at, choice])) }));
on("exam-order", "change", () => {
  [order, shownCount] = [new Map(), PAGE];
  showQuestions();
});
on("exam-more", "click", () => {
  shownCount += PAGE;
  showQuestions();
});
on("exam-save", "click", async () => {
  await saving;
  const [ending, name, needsKeys] = bank.formats.find(([each]) => each === $("exam-format").value);
  if (needsKeys && keyless().length) {
    showProblem(`${name} needs a key for every question, and ${counted(keyless().length, "has", "have")} none. Give them keys, leave them out, or take a spreadsheet.`);
    return;
  }
  Object.assign(el("a"), { href: `/api/${audit.path(`/bank?ending=${ending}`)}`, download: "" }).click();
  bank.is_saved = true;
});

audit.follow();
