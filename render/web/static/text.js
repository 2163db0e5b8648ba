// Reports and record sheets. Whatever the host sends is set as text, and never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(label, action) {
  const made = element("button", "", label);
  made.addEventListener("click", action);
  return made;
}

export function line({ is_table, runs, gauge }) {
  if (!gauge) return element("div", is_table ? "table" : "line", ...runs.map(([text, style]) => element("span", style, text)));
  const [label, left, whole] = gauge;
  const meter = Object.assign(element("meter", ""), { max: whole, value: left, low: whole / 2, optimum: whole });
  return element("div", "gauge", element("span", "", label), meter, element("span", "dim", `${left}/${whole}`));
}

export const sheet = ({ title, parts }) => element("details", "", element("summary", "", line(title)), ...parts.map(line));

export function trouble(words = "") {
  $("trouble").textContent = words;
  $("trouble").hidden = !words;
}
