// The scoresheet, between questions and at the end.

import { rulingText } from "./question.js";
import { $, button, el, queryOf, redraw, signed, table } from "./shared.js";

export function drawScoresheet({ sheet, state }, credentials, overrule) {
  const box = $("scoresheet");
  box.hidden = !sheet?.rows.length;
  if (box.hidden) return;
  if (box.dataset.state !== state) box.open = state === "over";
  box.dataset.state = state;
  redraw($("sheet"), [sheet], () => el("div",
    el("div.sheet", table(["Tossup", ...sheet.sides], sheet.rows.map(({ place, answer, cells }) => [
      [`${place}. `, answer ?? el("span.quiet", "Skipped")], ...cells.map((each) => cell(each, overrule)),
    ]))),
    overrule ? el("p.quiet", "Click a ruling to overrule it.") : null,
    table(["Player", "Powers", "Tens", "Negs", "Tossup points"], sheet.players.map(({ name, team, powers, gets, negs, points }) => [
      [name, team && el("span.quiet", ` ${team}`)], powers, gets, negs, points,
    ])),
    Object.assign(el("a.button", "Download as CSV"), { href: `/api/scoresheet.csv?${queryOf(credentials)}` })));
}

function cell({ tossup, bonus, total }, overrule) {
  const effect = (ruling) => (tossup.includes(ruling) ? " If the tossup changes hands, its bonus stops counting, and the new winner plays one next." : "");
  function mark(ruling, text) {
    const kind = ruling.right ? "right" : "wrong";
    const title = rulingText(ruling).textContent;
    const confirmed = () => confirm(`${title}. Rule it ${ruling.right ? "wrong" : "right"}?${effect(ruling)}`) && overrule(ruling);
    return Object.assign(overrule ? button(text, confirmed, `button.link.${kind}`) : el(`span.${kind}`, text), { title });
  }
  return [
    tossup.map((ruling) => el("div", mark(ruling, `${ruling.name} ${signed(ruling.points)}`))),
    bonus.length > 0 && el("div", el("span.quiet", "Bonus"), bonus.map((ruling) => [" ", mark(ruling, `${ruling.points}`)])),
    el(tossup.length || bonus.length ? "b" : "span.quiet", `${total}`.replace("-", "−")),
  ];
}
