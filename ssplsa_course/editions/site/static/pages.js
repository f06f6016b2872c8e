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

// From file:// a browser would show a linked notebook as text, so the download comes from the page's own copy.
const notebook = document.querySelector("script.notebook");
if (notebook) {
  const copy = URL.createObjectURL(new Blob([notebook.textContent], { type: "application/x-ipynb+json" }));
  for (const link of document.querySelectorAll("article a[download][href$='.ipynb']")) {
    Object.assign(link, { download: link.pathname.split("/").pop(), href: copy });
  }
}

// Sphinx calls the sidebar's captions headings, and gives them no level.
for (const caption of document.querySelectorAll("p.caption[role=heading]")) caption.ariaLevel = "2";
