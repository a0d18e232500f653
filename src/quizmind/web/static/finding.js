// One question of a bank: as read, what the audit found, and the teacher's say on its key.

import { button, el, percent } from "./shared.js";

function option(question, at, decide) {
  const { options, labels, key, probabilities, choice } = question;
  const input = Object.assign(el("input"), { type: "radio", name: `key-${question.at}`, checked: at === key, onchange: () => decide(at) });
  const bar = probabilities && Object.assign(el("progress"), { value: probabilities[at], ariaHidden: "true" });
  return el(at === choice ? "label.option.chosen" : "label.option",
    input,
    el("span", `${labels[at]}. ${options[at]} `,
      at === key && el("span.buzzed.right", "key"),
      key === null && at === choice && el("span.buzzed", "draft key")),
    bar ? [bar, el("span.share", percent(bar.value))] : null);
}

function decision({ labels, key, choice, flags = [], is_decided: isDecided, old_key: old }, decide) {
  if (isDecided) {
    const change = old === null ? `You set the key to ${labels[key]}.` : `You changed the key from ${labels[old]} to ${labels[key]}.`;
    return el("p", old === key ? `You kept the key, ${labels[key]}.` : change, " ", button("Undo", () => decide(null), "button.link"));
  }
  if (choice === undefined || choice === key || (key !== null && !flags.length)) return null;
  return el("div.row.controls",
    button(key === null ? `Accept ${labels[choice]} as the key` : `Change the key to ${labels[choice]}`, () => decide(choice)),
    key !== null && button(`Keep ${labels[key]}`, () => decide(key)));
}

export function findingCard(question, decide) {
  const { id, stem, options, flags = [], evidence = [] } = question;
  const card = el("section.card",
    el("h2.stem", `${id}. ${stem}`),
    flags.map((flag) => el(question.is_decided ? "p.quiet" : "p.flag", flag)),
    Object.assign(el("div", options.map((_, at) => option(question, at, decide))), { role: "radiogroup", ariaLabel: `The key of question ${id}` }),
    evidence.map(({ text, source }) => el("blockquote", text, " ", el("span.quiet", source))),
    decision(question, decide));
  return Object.assign(card, { id: `question-${question.at}` });
}
