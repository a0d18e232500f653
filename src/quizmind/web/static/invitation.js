// The link and the QR code that lead guests to a room.

import { el, fill } from "./shared.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 4; // modules, which scanners need

function qrCode(rows) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  const size = rows.length + 2 * MARGIN;
  svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${size} ${size}`);
  path.setAttribute("d", rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join(""));
  svg.append(path);
  svg.classList.add("qr");
  return Object.assign(svg, { role: "img", ariaLabel: "A QR code of the link" });
}

export function drawInvitation(links, chosen = 0) {
  if (!links.length) return fill("invitation", el("p.note", "This computer has left the network. Join it again, and reload."));
  const { link, qr } = links[chosen];
  const picker = el("select", links.map((each) => new Option(new URL(each.link).hostname)));
  Object.assign(picker, { selectedIndex: chosen, onchange: () => drawInvitation(links, picker.selectedIndex) });
  fill("invitation", qrCode(qr), el("div",
    el("p", "Players on the same network scan this, or open"),
    el("p", Object.assign(el("a.invite", link), { href: link, target: "_blank" })),
    links.length > 1 && el("label", "If that doesn't open, try another of this computer's addresses", picker)));
}
