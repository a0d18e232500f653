// Search, and the frequency list while nothing is typed.

import { drawFilters, filtersIn, go } from "./filters.js";
import { pastQuestions } from "./past-questions.js";
import { $, el, fill, link, newestOnly, on, queryOf, table } from "./shared.js";

const ask = newestOnly();

function frequencyList({ answers, has_more: hasMore }, filters, start) {
  const rows = answers.map((row, at) => [
    el("span.ranked", el("span.rank", start + at + 1), link(row.answer, "answer", { name: row.answer, ...filters })), row.category, row.tossups, row.bonus_parts,
  ]);
  const next = hasMore && link("The next ones", "search", { ...filters, start: start + answers.length });
  if (next) next.onclick = () => scrollTo(0, 0);
  return el("section.card", el("h2", "The commonest answers"), table(["Answer", "Category", "Tossups", "Bonus parts"], rows), next);
}

export async function showSearch(address) {
  const [filters, words, start] = [filtersIn(address), address.get("words") ?? "", Number(address.get("start"))];
  $("query").value = words;
  $("only-answers").checked = address.has("answers");
  fill("found");
  await drawFilters("search-filters", filters);
  const path = words ? `search?${queryOf({ words, answers: address.has("answers"), ...filters })}` : `answers?${queryOf({ start, ...filters })}`;
  const reply = await ask(path);
  if (reply) fill("found", words ? pastQuestions(path, reply) : frequencyList(reply, filters, start));
}

const search = () => go({ words: $("query").value.trim(), answers: $("only-answers").checked, start: "" });
on("search-form", "submit", search);
on("only-answers", "change", search);
