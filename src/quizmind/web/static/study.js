// Turning cards over.

import { drawFilters, filtersIn, go } from "./filters.js";
import { $, answerLink, button, counted, el, fill, newestOnly, on, queryOf, request } from "./shared.js";
import { currentPlayer } from "./who.js";

const BECAUSE = { missed: "from a tossup that you missed", late: "from a tossup that you got late" };
const MARKS = { known: "Known", unwanted: "Not wanted" };
const SHORTCUTS = { " ": ["card-turn", "card-next"], k: ["card-known"], x: ["card-unwanted"], b: ["card-back"] };

const ask = newestOnly();
let player, dealtFor;
let cards = [];
let marked = [];
let place = 0;
let isTurned = false;
let lastMark = Promise.resolve();

const markOf = (card) => marked.find((each) => each.clue === card.clue && each.answer === card.answer_name)?.mark;

function face(card) {
  const worth = card.worth >= 0.005 ? ` Of 1,000 tossups, it should win about ${Number(card.worth.toPrecision(2))} more.` : "";
  return [el("p.question", card.clue), isTurned && [
    el("p.question", el("b", answerLink(card.answer_name, card.answer))),
    el("p.quiet", `${card.record}.${worth}`),
    el("p.quiet", card.source),
  ]];
}

function draw() {
  const card = cards[place];
  const about = card && [`Card ${place + 1} of ${cards.length}`, card.category, BECAUSE[card.because], MARKS[markOf(card)]];
  $("deck").hidden = !cards.length;
  $("card-place").textContent = card ? about.filter(Boolean).join(" · ") : "";
  fill("flashcard", card ? face(card) : el("p.question", "That was the last. A new deal replaces the cards that you marked."));
  $("card-turn").hidden = !card || isTurned;
  $("card-next").hidden = !card || !isTurned;
  $("card-more").hidden = Boolean(card);
  $("card-known").hidden = $("card-unwanted").hidden = !card;
  $("card-back").disabled = !place;
  $("marked-box").hidden = !marked.length;
  $("marked-count").textContent = `${counted(marked.length, "card")} that you have marked`;
  fill("marked", marked.map(({ answer, clue, mark }) => el("li", clue,
    el("p.quiet", answerLink(answer), ` · ${MARKS[mark]} · `, button("Undo", () => setMark(answer, clue, null), "button.link")))));
}

function moveTo(next, turned = false) {
  [place, isTurned] = [next, turned];
  draw();
  $("flashcard").focus({ preventScroll: true });
}

// One at a time, so that the last mark given is the one that stands.
async function setMark(answer, clue, mark) {
  const body = { player, answer, clue, mark };
  const send = () => request("marks", body);
  lastMark = lastMark.then(send, send);
  ({ marked } = await lastMark);
  draw();
}

function markAndGoOn(mark) {
  const card = cards[place];
  moveTo(place + 1);
  return setMark(card.answer_name, card.clue, mark);
}

export async function showStudy(address) {
  const filters = filtersIn(address);
  $("card-count").value = address.get("count") ?? 20;
  player = await currentPlayer();
  const query = queryOf({ player, count: $("card-count").value, ...filters });
  const isUnderWay = query === dealtFor && (place > 0 || isTurned);  // as after a look at an answer's page
  if (!isUnderWay) cards = [];
  draw();
  await drawFilters("study-filters", filters);
  if (isUnderWay) return;
  $("study-note").textContent = "Choosing…";
  const dealt = await ask(`cards?${query}`).finally(() => { $("study-note").textContent = ""; });
  if (!dealt) return;
  ({ cards, marked } = dealt);
  [dealtFor, place, isTurned] = [query, 0, false];
  const from = counted(dealt.tossups, "tossup");
  $("study-note").textContent = cards.length < $("card-count").value
    ? `${from} fit, with only ${counted(cards.length, "clue")} left to learn. Wider filters give more.`
    : `Best first, by how many of ${from} each would newly win you.`;
  $("card-anki").href = `/api/cards.apkg?${query}`;
  fill("card-list", cards.map((card) => el("li", card.clue, el("p.quiet", answerLink(card.answer_name, card.answer), ` · ${card.record}`))));
  draw();
}

on("card-turn", "click", () => moveTo(place, true));
on("card-next", "click", () => moveTo(place + 1));
on("card-back", "click", () => moveTo(place - 1, true));
on("card-known", "click", () => markAndGoOn("known"));
on("card-unwanted", "click", () => markAndGoOn("unwanted"));
on("card-more", "click", () => { dealtFor = null; go({}); });
on("flashcard", "click", () => isTurned || moveTo(place, true));
on("card-count", "change", () => go({ count: $("card-count").value }));
on("study-player", "change", () => go({}));

addEventListener("keydown", (event) => {
  const target = SHORTCUTS[event.key.toLowerCase()]?.map($).find((each) => each.offsetParent);
  const isOwnKey = event.key === " " && event.target.matches("button, summary");
  if (!target || isOwnKey || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  event.preventDefault();
  target.click();
});
