// @ts-check
// A line of code that is too long for the screen goes on below, indented further than it began.
// A row of a printed table scrolls instead, or it would lose its columns.
for (const block of document.querySelectorAll(
  "article :is(.cell_input, .stream, .highlight-python, .highlight-sh) pre",
)) {
  const texts = (block.textContent ?? "").split("\n");
  const lines = block.innerHTML.trimEnd().split("\n"); // Pygments closes its elements on each line
  const indent = (/** @type {number} */ i) => texts[i].length - texts[i].trimStart().length + 4;
  const kind = (/** @type {number} */ i) => (block.closest(".stream") && /\S {2,}\S/.test(texts[i]) ? "row" : "");
  block.innerHTML = lines
    .map((line, i) => `<span class="line ${kind(i)}" style="--indent: ${indent(i)}ch">${line}\n</span>`)
    .join("");
}

// On a phone, a table of sentences would get a word or two on each line. So its cells are stacked, under their headings.
for (const table of document.querySelectorAll("table.docutils")) {
  const headings = [...table.querySelectorAll("th")].map((heading) => heading.textContent?.trim());
  const cells = [...table.querySelectorAll("td")];
  table.classList.toggle(
    "stacked",
    cells.some((cell) => (cell.textContent ?? "").length > 90),
  );
  if (headings.length <= 2) continue; // a name and its explanation need no headings
  for (const cell of cells) if (cell.textContent?.trim()) cell.dataset.heading = headings[cell.cellIndex];
}

// Whatever scrolls sideways must be within the keyboard's reach.
const reachable = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
const wide = "article :is(pre, div.math, .math-wrapper, .table, .table-wrapper)";
for (const element of document.querySelectorAll(wide)) reachable.observe(element);

// Sphinx calls the sidebar's captions headings, and gives them no level.
for (const caption of document.querySelectorAll("p.caption[role=heading]")) caption.ariaLevel = "2";
