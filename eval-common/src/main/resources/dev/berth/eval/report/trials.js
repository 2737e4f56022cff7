// The list of trials. Only one page of it is in the document, and all text goes in as text nodes.
"use strict";
(() => {
  const PAGE_SIZE = 50;
  const lines = document.getElementById("data").textContent.trim().split("\n");
  const data = JSON.parse(lines[0]);
  const trials = data.rows.map(
    ([task, attempt, outcome, reward, answer, codes, tags, calls, tokens, millis, line]) => ({
      task, attempt, outcome, reward, answer, codes, tags, calls, tokens, millis, line,
      words: [task, answer, ...codes, ...tags].join("\n").toLowerCase(),
    }));

  const spaced = (name) => name.replaceAll("_", " ");
  const columns = [
    { title: "task", key: "task" },
    { title: "attempt", key: "attempt", style: "number" },
    { title: "outcome", key: "outcome", style: "outcome", show: spaced },
    { title: "reward", key: "reward", style: "number", show: (value) => value.toFixed(4) },
    { title: "answer or error", key: "answer", style: "brief" },
    { title: "findings", key: "codes", style: "brief", show: (codes) => codes.join(", ") },
    { title: "calls", key: "calls", style: "number" },
    { title: "tokens", key: "tokens", style: "number" },
    { title: "seconds", key: "millis", style: "number", show: (value) => (value / 1000).toFixed(1) },
  ];

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  function choice(title, valuesOf, show = String) {
    const values = [...new Set(trials.flatMap(valuesOf))].filter(Boolean).sort();
    const menu = element("select", { ariaLabel: title, onchange: filter }, new Option(`any ${title}`, ""));
    values.forEach((value) => menu.add(new Option(show(value), value)));
    menu.hidden = values.length === 0;
    return { menu, allows: (trial) => !menu.value || valuesOf(trial).includes(menu.value) };
  }

  const search = element("input", {
    type: "search", ariaLabel: "search", placeholder: "Search ids, answers, findings and tags", oninput: filter,
  });
  const choices = [
    choice("outcome", (trial) => [trial.outcome], spaced),
    choice("finding", (trial) => trial.codes),
    ...data.tags.map((tag, index) => choice(tag, (trial) => [trial.tags[index]])),
  ];
  const heads = columns.map((column) => element("th", { className: column.style ?? "" },
    element("button", { onclick: () => sortBy(column) }, column.title)));
  const body = element("tbody");
  const count = element("span", { id: "count", role: "status" });
  const previous = element("button", { onclick: () => show(page - 1) }, "Previous");
  const next = element("button", { id: "next", onclick: () => show(page + 1) }, "Next");
  let matching = trials;
  let page = 0;

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    matching = trials.filter((trial) =>
      words.every((word) => trial.words.includes(word)) && choices.every(({ allows }) => allows(trial)));
    show(0);
  }

  function sortBy(column) {
    const head = heads[columns.indexOf(column)];
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    heads.forEach((other) => (other.ariaSort = null));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    const valueOf = (trial) => trial[column.key] ?? -1;
    trials.sort((one, other) => sign * ((valueOf(one) > valueOf(other)) - (valueOf(one) < valueOf(other))));
    filter();
  }

  function show(wanted) {
    page = wanted;
    const start = page * PAGE_SIZE;
    const end = Math.min(matching.length, start + PAGE_SIZE);
    body.replaceChildren(...matching.slice(start, end).map(row));
    count.textContent = end ? `${start + 1} to ${end} of ${matching.length}` : "No trial matches";
    previous.disabled = page === 0;
    next.disabled = end === matching.length;
  }

  function row(trial) {
    const opener = element("button", { ariaExpanded: "false" }, trial.task);
    const cells = columns.slice(1).map(({ key, style, show = String }) => element("td",
      { className: key === "outcome" ? `${style} ${trial.outcome}` : style },
      trial[key] === null ? "\u2013" : show(trial[key])));
    const made = element("tr", { className: "trial" }, element("td", {}, opener), ...cells);
    made.onclick = () => {
      const open = opener.ariaExpanded === "true";
      opener.ariaExpanded = String(!open);
      if (open) {
        made.nextSibling.remove();
      } else {
        made.after(element("tr", { className: "detail" },
          element("td", { colSpan: columns.length }, ...blocks(trial))));
      }
    };
    return made;
  }

  function blocks(trial) {
    if (trial.line === null) {
      return [trial.outcome === "not_run" ? "Not run." : "Left out of this page; see trials.jsonl."];
    }
    const stored = JSON.parse(lines[trial.line]);
    return stored.length === 0 ? ["Nothing was handed in."] : stored.map(([kind, heading, text]) =>
      element("div", { className: `block ${kind}` }, element("h3", {}, heading), element("pre", {}, text)));
  }

  document.getElementById("trials").replaceChildren(
    element("div", { className: "controls" }, search, ...choices.map(({ menu }) => menu)),
    element("div", { className: "scroll" },
      element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body)),
    element("div", { className: "controls" }, previous, next, count));
  show(0);
})();
