// The shared filters, which on most pages live in the address.

import { $, el, fill, queryOf, request } from "./shared.js";

const FIELDS = ["category", "subcategory", "difficulty", "year", "set"];
const LEVELS = [["1-2", "Middle school and novice"], ["2-5", "High school"], ["6-10", "College"]];

export const filtersIn = (address) => Object.fromEntries(FIELDS.map((field) => [field, address.get(field) ?? ""]));

// Changes some values of the address, which redraws the page.
export function go(changes) {
  const [page, query] = location.hash.split("?");
  const next = `${page}?${queryOf({ ...Object.fromEntries(new URLSearchParams(query)), ...changes })}`;
  if (next === location.hash) dispatchEvent(new Event("hashchange"));
  else location.hash = next;
}

function choices(library, field, chosen) {
  const sizes = library.sizes[field];
  const values = library[field].map((value) => [`${value}`, sizes ? `${value} (${sizes[value].toLocaleString()})` : `${value}`]);
  if (field === "subcategory" && chosen.category) {
    return values.filter(([name]) => library.subjects.some(([category, own]) => category === chosen.category && own === name));
  }
  if (field === "difficulty") {
    const holds = ([span]) => library.difficulty.some((level) => span.split("-")[0] <= level && level <= span.split("-")[1]);
    return [...LEVELS.filter(holds), ...values];
  }
  if (field === "year") return values.toReversed().flatMap(([year], at) => [[year, year], ...(at ? [[`${year}-`, `${year} and later`]] : [])]);
  return field === "set" ? values.toReversed() : values;
}

export async function drawFilters(id, chosen) {
  const library = await request("library");
  offerFilters(id, library, chosen, (changes) => go({ ...changes, start: "" }));
  return library;
}

// `values` has what each filter can be set to.
export function offerFilters(id, values, chosen, change) {
  const focused = $(id).contains(document.activeElement) && document.activeElement.name;
  const selects = FIELDS.filter((field) => values[field].length).map((field) => {
    const options = new Map([["", "All"], ...choices(values, field, chosen)]);
    if (!options.has(chosen[field])) options.set(chosen[field], chosen[field]);
    const select = el("select", [...options].map(([value, text]) => new Option(text, value)));
    Object.assign(select, { name: field, value: chosen[field] });
    select.onchange = () => change({ ...(field === "category" && { subcategory: "" }), [field]: select.value });
    return el("label", field[0].toUpperCase() + field.slice(1), " ", select);
  });
  const box = el("details.filters", el("summary", ["Filters", ...Object.values(chosen).filter(Boolean)].join(" · ")), el("div.fields.narrow", selects));
  box.open = $(id).firstChild?.open ?? matchMedia("(min-width: 34rem)").matches;
  fill(id, selects.length > 0 && box);
  if (focused) $(id).querySelector(`[name=${focused}]`)?.focus();
}
