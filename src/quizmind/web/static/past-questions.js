// A list of whole past questions, which grows on request.

import { answerLink, button, counted, el, request, styled } from "./shared.js";

const folded = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function highlighted(runs, marked) {
  const isMarked = (word) => marked.some((wanted) => (wanted.endsWith("*") ? word.startsWith(wanted.slice(0, -1)) : word === wanted));
  const byWord = (text) => text.split(/([\p{L}\p{N}]+)/u).map((piece) => (isMarked(folded(piece)) ? el("mark", piece) : piece));
  // A search for "ohms" also finds "Ohm's".
  const isMarkedWhole = (piece) => marked.includes(folded(piece).replace(/['’.-]/g, ""));
  const pieces = (text) => text.split(/(\p{L}+(?:['’.-]\p{L}+)+)/u).map((piece) => (isMarkedWhole(piece) ? el("mark", piece) : byWord(piece)));
  return styled(runs.map(([text, style]) => [el("span", pieces(text)), style]));
}

function question({ source, category, subcategory, difficulty, leadin, values, parts }, marked) {
  const about = [source, subcategory || category, difficulty && `difficulty ${difficulty}`].filter(Boolean).join(" · ");
  return el("article.past",
    el("p.quiet", about),
    el("p", highlighted(leadin, marked)),
    parts.map(({ text, answer, page }, at) => [
      el("p", values ? `[${values[at]}] ` : null, highlighted(text, marked)),
      el("p", "ANSWER: ", highlighted(answer, marked), " ", answerLink(page, "Its clues")),
    ]));
}

// `reply` is the first page of what `path` gives.
export function pastQuestions(path, reply) {
  const list = el("div");
  const more = button("More", async () => {
    more.disabled = true;
    add(await request(`${path}&start=${list.children.length}`).finally(() => { more.disabled = false; }));
  });
  function add({ questions, total, marked = [] }) {
    list.append(...questions.map((each) => question(each, marked)));
    more.hidden = list.children.length >= total;
  }
  add(reply);
  return el("section.card", el("h2", counted(reply.total, "question")), !reply.total && el("p.quiet", "Check the spelling, or try the start of a word and a *."), list, more);
}
