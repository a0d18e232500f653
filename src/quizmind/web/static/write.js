// A draft and a set each have a place of their own, so neither wipes the other's report.

import { droppedFiles } from "./dropping.js";
import { Followed, waitOf } from "./job.js";
import { canSetUp, openSetup } from "./opponent.js";
import { setReport } from "./set-report.js";
import { $, button, counted, el, fill, on, request } from "./shared.js";
import { questionCheck } from "./tossup-check.js";

const TYPING_PAUSE = 350;
const ANSWER_LABEL = /(?:^[ \t]*[Aa]ns(?:wer)?|\bANS(?:WER)?)[ \t]*:[ \t]*/gm;
const AUTHOR_TAG = / <[^<>/]+> ?$/;

let timer;
let latestDraft = 0;
let latestChoice = 0;

const problem = (...messages) => el("section.card.error", messages.map((message) => Object.assign(el("p", message), { role: "alert" })));

async function checkDraft() {
  const mine = ++latestDraft;
  const draft = { text: $("draft").value, answer: $("draft-answer").value };
  let shown = null;
  if (answerLabels(draft.text).length > 1) shown = problem("This has more than one answer line. Paste one tossup, or choose its packet as a file.");
  else if (draft.text.trim()) {
    shown = await request("check", draft).then(
      (check) => el("section.card", el("h2", check.tossup.answer || "No answer line yet"), questionCheck(check)),
      (error) => problem(error.message));
  }
  if (mine === latestDraft) fill("checks", shown);
}

const answerLabels = (text) => [...text.matchAll(ANSWER_LABEL)];

function moveAnswerLine() {
  const text = $("draft").value;
  const [label, ...others] = answerLabels(text);
  if (!label || others.length) return;
  $("draft").value = text.slice(0, label.index).trim().replace(/^\d{1,2}[.)]\s+/, "");
  $("draft-answer").value = text.slice(label.index + label[0].length).replace(/\s+/g, " ").replace(AUTHOR_TAG, "").trim();
  $("draft-answer").focus();
}

function draftChanged() {
  sessionStorage.setItem("draft", JSON.stringify({ text: $("draft").value, answer: $("draft-answer").value }));
  clearTimeout(timer);
  timer = setTimeout(checkDraft, TYPING_PAUSE);
}

function showRun(status, done, total) {
  $("set-run").hidden = !status;
  $("set-status").textContent = status;
  if (total) Object.assign($("set-progress"), { max: total, value: done });
}

function closeSet() {
  latestChoice += 1;
  set.forget();
  showRun("");
  fill("set-report");
}

const set = new Followed("checks", {
  show(reply) {
    const { state, title, done, total } = reply;
    const step = done < total ? `Checking ${title}: ${done} of ${counted(total, "question")}${waitOf(reply)}` : "Comparing the questions with each other…";
    showRun(state === "running" ? step : "", done, total);
    fill("set-report", state === "failed" && problem(reply.error), reply.report && setReport(title, reply.report, set.path(), closeSet));
  },
  fail(message, isGone) {
    showRun(isGone ? "" : message);
    fill("set-report", isGone && problem(...message.split("\n")));
  },
});

async function checkFiles(files) {
  if (!files.length) return;
  closeSet();
  const mine = latestChoice;
  const wanted = { packets: [], left_out: [] };
  try {
    const { most_files: most } = await request("write");
    if (files.length > most) throw new Error(`The page takes up to ${most} files at a time. Use quizmind check for more.`);
    for (const [at, file] of files.entries()) {
      if (mine !== latestChoice) return;
      showRun(`Reading ${file.name}…`, at, files.length);
      if (!at) $("set-run").scrollIntoView({ block: "nearest" });
      await request("uploads/check", file).then(({ key }) => wanted.packets.push(key), (error) => wanted.left_out.push(error.message));
    }
    if (mine !== latestChoice) return;
    if (!wanted.packets.length) throw new Error(wanted.left_out.join("\n"));
    const { key } = await request("checks", wanted);
    await (mine === latestChoice ? set.follow(key) : request(`checks/${key}/cancel`, {}));
  } catch (error) {
    if (mine === latestChoice) set.fail(error.message, true);
  }
}

export async function showWrite() {
  const [{ unfit }, isOffered] = await Promise.all([request("write"), canSetUp()]);
  const remedy = isOffered
    ? button("Set up a real model", openSetup, "button.main")
    : el("span", "Start quizmind serve without a model to set one up here, or give it one trained on past tournaments.");
  fill("write-unfit", unfit && el("div.note",
    el("p", `Clue order and stock clues can't be checked, since ${unfit}. The other checks still run.`), el("p", remedy)));
}

on("draft", "input", () => {
  moveAnswerLine();
  draftChanged();
});
on("draft-answer", "input", () => {
  const bare = $("draft-answer").value.replace(/^\s*answer\s*:\s*/i, "");
  if (bare !== $("draft-answer").value) $("draft-answer").value = bare;
  draftChanged();
});
on("draft-packet", "change", () => {
  const files = [...$("draft-packet").files];
  $("draft-packet").value = "";
  return checkFiles(files);
});
on("packets-drop", "dragover", (event) => event.preventDefault());
on("packets-drop", "drop", async (event) => {
  event.preventDefault();
  await checkFiles(await droppedFiles(event));
});
on("set-cancel", "click", closeSet);

const saved = JSON.parse(sessionStorage.getItem("draft"));
if (saved) {
  $("draft").value = saved.text;
  $("draft-answer").value = saved.answer;
  checkDraft();
}
set.follow();
