import { account } from "./account.js";
import { $, confidenceChart, el, fill, lookUpLink, on, request } from "./shared.js";

const TYPING_PAUSE = 350;

let timer;
let latest = 0;

function words({ trace, buzz_word: buzz, giveaway_words: telling }) {
  const marked = new Set(telling.flatMap((phrase) => phrase.toLowerCase().split(" ")));
  return trace.map(([word, , , right], at) => {
    const isTelling = word.toLowerCase().split(/[^\p{L}\p{N}]+/u).some((part) => marked.has(part));
    return [
      el(right ? "span.known" : "span", isTelling ? el("mark", word) : word, " "),
      at + 1 === buzz && el(`span.buzzed.${right ? "right" : "wrong"}`, "buzz"),
    ];
  });
}

function report(check, title) {
  return el("section.card",
    el("h2", title),
    check.look_up && el("p", lookUpLink(check.look_up)),
    check.flags.map((flag) => el("p.flag", flag)),
    el("p.question", words(check)),
    el("p.quiet", "Underlined where the model's guess is right.", check.giveaway_words.length > 0 && " The marked words gave the answer away."),
    el("p", check.overview.join(" ")),
    confidenceChart(check.trace),
    el("ol.clues", check.clues.map((clue) => el("li", clue.text, clue.notes.map((note) => el("p.quiet", note))))));
}

async function checkDraft() {
  const mine = ++latest;
  const draft = { text: $("draft").value, answer: $("draft-answer").value };
  sessionStorage.setItem("draft", JSON.stringify(draft));
  const hasText = Boolean(draft.text.trim());
  const check = hasText && (await request("check", draft));
  if (mine !== latest) return;
  $("write-note").textContent = hasText && !draft.answer.trim() ? "Add the answer line to see where the model is right." : "";
  fill("write-read");
  fill("checks", check && report(check, check.answer || "No answer line yet"));
}

for (const id of ["draft", "draft-answer"]) {
  on(id, "input", () => {
    clearTimeout(timer);
    timer = setTimeout(checkDraft, TYPING_PAUSE);
  });
}

on("draft-packet", "change", async () => {
  const [file] = $("draft-packet").files;
  if (!file) return;
  const mine = ++latest;
  fill("write-read");
  $("write-note").textContent = `Checking ${file.name}…`;
  const { tossups, read } = await request("uploads/check", file).finally(() => {
    $("write-note").textContent = $("draft-packet").value = "";
  });
  if (mine !== latest) return;
  const flagged = tossups.filter((check) => check.flags.length).length;
  $("write-note").textContent = `${file.name}: ${flagged} of ${tossups.length} tossups flagged.`;
  fill("write-read", account(read));
  fill("checks", tossups.map((check, at) => report(check, `${at + 1}. ${check.answer}`)));
});

const saved = JSON.parse(sessionStorage.getItem("draft"));
if (saved) {
  $("draft").value = saved.text;
  $("draft-answer").value = saved.answer;
  checkDraft();
}
