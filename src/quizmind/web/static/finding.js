// One question of a bank: as read, what the audit found, and the teacher's say on its key.

import { button, el, percent } from "./shared.js";

function option(question, at, setKey) {
  const { options, labels, key } = question;
  const { probabilities, choice } = question.is_beyond_solver ? {} : question;
  const input = Object.assign(el("input"), { type: "radio", name: `key-${question.at}`, checked: at === key, onchange: () => setKey(at) });
  const bar = probabilities && Object.assign(el("progress"), { value: probabilities[at], ariaHidden: "true" });
  return el(at === choice ? "label.option.chosen" : "label.option",
    input,
    el("span", `${labels[at]}. ${options[at]} `,
      at === key && el("span.buzzed.right", "key"),
      key === null && at === choice && el("span.buzzed", question.is_sure ? "draft key" : "unsure draft")),
    bar ? [bar, el("span.share", percent(bar.value))] : null);
}

function decision(question, setKey, leaveOut) {
  const { labels, key, choice, kinds = [], old_key: old } = question;
  if (question.is_left_out) return el("p", "It is left out of the corrected bank. ", button("Put it back", () => leaveOut(false), "button.link"));
  const leave = button("Leave it out", () => leaveOut(true), "button.link");
  if (question.is_decided) {
    const change = old === null ? `You set the key to ${labels[key]}.` : `You changed the key from ${labels[old]} to ${labels[key]}.`;
    return el("div.row.controls", old === key ? `You kept the key, ${labels[key]}.` : change, button("Undo", () => setKey(null), "button.link"), leave);
  }
  const hasDraft = key === null && choice !== undefined && !question.is_beyond_solver;
  return el("div.row.controls",
    hasDraft && button(`Accept ${labels[choice]} as the key`, () => setKey(choice)),
    kinds.includes("key") && button(`Change the key to ${labels[choice]}`, () => setKey(choice)),
    key !== null && kinds.length > 0 && button(`Keep ${labels[key]}`, () => setKey(key)),
    leave);
}

export function findingCard(question, decide) {
  const { at, id, stem, options, flags = [], evidence = [] } = question;
  const setKey = (key) => decide({ keys: { [at]: key } });
  const isSettled = question.is_decided || question.is_left_out;
  const card = el("section.card",
    el("h2.stem", el(question.is_left_out ? "s" : "span", `${id}. ${stem}`)),
    flags.map((flag) => el(isSettled ? "p.quiet" : "p.flag", flag)),
    Object.assign(el("div", options.map((_, each) => option(question, each, setKey))), { role: "radiogroup", ariaLabel: `The key of question ${id}` }),
    question.is_beyond_solver ? el("p.quiet", "The solver can't calculate, so check this one yourself.") : evidence.map(({ text, source }) => el("blockquote", text, " ", el("span.quiet", source))),
    decision(question, setKey, (isLeftOut) => decide({ left_out: { [at]: isLeftOut } })));
  return Object.assign(card, { id: `question-${at}` });
}
