// An answer's page.

import { drawFilters, filtersIn } from "./filters.js";
import { pastQuestions } from "./past-questions.js";
import { answerLink, button, counted, el, fill, newestOnly, percent, queryOf } from "./shared.js";

const CLUES_AT_FIRST = 25;

const ask = newestOnly();

function clueList(clues) {
  return el("ol.ladder", clues.map(({ clue, source, tossups, bonuses, position }) => el("li",
    el("span.quiet", percent(position)),
    el("div", clue, el("p.quiet", el("b", counted(tossups, "tossup")), bonuses ? ` and ${counted(bonuses, "bonus", "bonuses")}` : null, ` · ${source}`)))));
}

function clueSection(clues) {
  const commonest = new Set(clues.toSorted((a, b) => b.tossups - a.tossups).slice(0, CLUES_AT_FIRST));
  const list = clueList(clues.filter((clue) => commonest.has(clue)));
  const all = clues.length > commonest.size && button(`Show all ${clues.length} clues`, () => {
    list.replaceWith(clueList(clues));
    all.remove();
  });
  return el("section.card",
    el("h2", all ? "Its commonest clues" : "Its clues", ", from lead-in to giveaway"),
    el("p.quiet", "Each has the share of a tossup that is usually read by then."), list, all);
}

export async function showAnswer(address) {
  const [name, filters] = [address.get("name") ?? "", filtersIn(address)];
  fill("answer-head", el("h1", name));
  fill("answer-body");
  await drawFilters("answer-filters", filters);
  const path = `answer?${queryOf({ name, ...filters })}`;
  const page = await ask(path);
  if (!page) return;
  fill("answer-head",
    el("h1", page.answer),
    el("p", `${counted(page.tossups, "tossup")} and ${counted(page.bonus_parts, "bonus part")}`, page.category && `, mostly in ${page.category}`, "."),
    page.namesakes.length > 0 && el("p", "Also by this name: ", page.namesakes.map((row, at) => [at ? " · " : "", answerLink(row.answer), ` (${row.tossups})`])),
    page.confused_with.length > 0 && el("p", "Easily confused with ", page.confused_with.map((other, at) => [at ? " · " : "", answerLink(other)])));
  fill("answer-body", page.clues.length > 0 && clueSection(page.clues), pastQuestions(path, page));
}
