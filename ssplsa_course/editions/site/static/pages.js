// On a phone a tap enlarges a picture, around the point that was tapped.
for (const frame of document.querySelectorAll(".picture")) {
  frame.addEventListener("click", (event) => {
    const share = event.offsetX / event.target.clientWidth;
    frame.classList.toggle("enlarged");
    frame.scrollLeft = share * frame.scrollWidth - frame.clientWidth / 2;
  });
}

// Whatever scrolls sideways must be within the keyboard's reach.
const reachable = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
const wide = "article :is(pre, div.math, .math-wrapper, .table, .table-wrapper)";
for (const element of document.querySelectorAll(wide)) reachable.observe(element);

// From file:// a browser shows a linked notebook as text, and fetches only scripts. So each notebook is a script too.
function saveNotebook(name, notebook) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook)], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
for (const link of document.querySelectorAll("a[download]")) {
  link.addEventListener("click", (event) => {
    if (link.protocol !== "file:") return;
    event.preventDefault();
    document.head.append(Object.assign(document.createElement("script"), { src: `${link.href}.js` }));
  });
}

// Sphinx calls the sidebar's captions headings, and gives them no level.
for (const caption of document.querySelectorAll("p.caption[role=heading]")) caption.ariaLevel = "2";
