// @ts-check
// A line of code that is too long for the screen goes on below, indented further than it began.
for (const block of document.querySelectorAll(
  "article :is(.cell_input, .stream, .highlight-python, .highlight-sh) pre",
)) {
  const texts = (block.textContent ?? "").split("\n");
  const lines = block.innerHTML.trimEnd().split("\n"); // Pygments closes its elements on each line
  const indent = (/** @type {number} */ i) => texts[i].length - texts[i].trimStart().length + 4;
  block.innerHTML = lines
    .map((line, i) => `<span class="line" style="--indent: ${indent(i)}ch">${line}\n</span>`)
    .join("");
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
