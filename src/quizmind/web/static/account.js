// What was read from an uploaded file, so that its owner can check that nothing was lost.

import { el } from "./shared.js";

const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function listed(remarks, summary, isOpen) {
  const items = remarks.map(({ kind, place, reason, text }) => el("li",
    el("b", capitalised(place || "The file")), `: ${kind === "skipped" ? "skipped, " : ""}${reason}`, text && el("q", text)));
  return remarks.length > 0 && Object.assign(el("details", el("summary", summary), el("ul", items)), { open: isOpen });
}

// A player's packet would be spoiled by its first questions, so they can start folded.
export function account({ name, counts, first, remarks, unlisted, warnings }, { isSecret = false } = {}) {
  const doubts = remarks.filter(({ kind }) => kind !== "left out");
  const leftOut = remarks.filter(({ kind }) => kind === "left out");
  const questions = el("details",
    el("summary", isSecret ? "The first questions, with their answers" : "The first questions"),
    el("ul", first.map((line) => el("li", capitalised(line)))));
  questions.open = !isSecret;
  const toCheck = listed(doubts, `${counted(doubts.length, "thing")} to check`, !isSecret);
  if (toCheck) toCheck.className = "note";
  return el("div.account",
    el("p", el("b", name), `: read ${counts}.`),
    warnings.map((warning) => el("p.flag", warning)),
    toCheck,
    first.length > 0 && questions,
    listed(leftOut, `${counted(leftOut.length, "line")} left out, such as titles`, false),
    unlisted > 0 && el("p.quiet", `${unlisted} more aren't listed.`));
}
