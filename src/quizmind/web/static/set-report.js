// The report on a packet or a set: what to fix first, and everything else folded beneath.

import { account } from "./account.js";
import { button, counted, el, request, table, unfolding } from "./shared.js";
import { passage, questionCheck } from "./tossup-check.js";

const FIRST_FLAGS = 20;

const details = async (path, number) => questionCheck(await request(`${path}/questions/${number}`));

function flagTable(flags, path) {
  const shown = table(["", "Where", "Flag"], flags.map((flag) => [
    el(`span.level.${flag.level}`, flag.level),
    [flag.packet, flag.packet && ", ", flag.question.replace(" ", "\u00a0"), el("span.quiet", flag.answer)],
    unfolding([el("b", `${flag.kind}. `), flag.detail], () => [
      flag.passages.map(passage),
      unfolding(`All about ${flag.question}`, () => details(path, flag.number)),
    ]),
  ]));
  shown.classList.add("flags");
  const later = [...shown.querySelectorAll("tr")].slice(FIRST_FLAGS + 1);
  for (const row of later) row.hidden = true;
  const more = button(`Show the other ${later.length}`, () => {
    for (const row of later) row.hidden = false;
    more.remove();
  });
  return [shown, later.length > 0 && more];
}

function downloads({ word_files: wordFiles }, path) {
  const link = (text, kind) => Object.assign(el("a.button", text), { href: `/api/${path}/${kind}`, download: "" });
  return [
    link("Download as HTML", "html"),
    link("CSV", "csv"),
    wordFiles > 0 && link(wordFiles > 1 ? `${wordFiles} Word files with comments` : "Word file with comments", "docx"),
  ];
}

function questions({ row, categories, questions: own }, path) {
  const line = ({ title, note, flags }) => [title, el("span.aside.quiet", note), flags.length > 0 && el("span.aside.wrong", counted(flags.length, "flag"))];
  return [
    unfolding(el("b", row[0]), () => el("div.questions", own.map((each) => unfolding(line(each), () => details(path, each.number))))),
    el("p.quiet", categories),
  ];
}

function whatWasRead(read) {
  const doubts = read.flatMap(({ remarks, warnings }) => [...warnings, ...remarks.filter(({ kind }) => kind !== "left out")]);
  const shown = unfolding(["What was read", doubts.length > 0 && `: ${counted(doubts.length, "thing")} to check`], () => read.map((each) => account(each)));
  if (doubts.length) shown.className = "note";
  return shown;
}

export function setReport(title, report, path, close) {
  return [
    el("section.card",
      el("h2", title),
      el("p", report.headline),
      report.gaps.map((gap) => el("p.flag", gap)),
      whatWasRead(report.read),
      el("div.row.downloads", downloads(report, path), button("Close", close, "button.end")),
      report.flags.length > 0 && flagTable(report.flags, path)),
    el("section.card",
      el("h2", "Packets"),
      table(report.columns, report.packets.map(({ row }) => row)),
      el("p.quiet", "Lengths are tossups' characters, without pronunciation guides. Open a packet for its questions."),
      report.packets.map((packet) => questions(packet, path))),
  ];
}
