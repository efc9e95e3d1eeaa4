"use strict";

for (const area of document.querySelectorAll(".cells")) {
  const data = JSON.parse(area.querySelector("script").textContent);
  const cursor = area.querySelector(".cursor");
  const caption = area.closest("figure").querySelector("figcaption");
  let [x, y] = data.start;

  const textAt = (cell) => {
    for (let run = 0; ; run += 2) {
      cell -= data.runs[run];
      if (cell < 0) return data.texts[data.runs[run + 1]];
    }
  };
  const show = (column, row) => {
    x = Math.min(Math.max(column, 0), data.x.length - 1);
    y = Math.min(Math.max(row, 0), data.y.length - 1);
    cursor.hidden = false;
    cursor.style.left = `${50 * (data.xEdges[x] + data.xEdges[x + 1])}%`;
    cursor.style.bottom = `${50 * (data.yEdges[y] + data.yEdges[y + 1])}%`;
    caption.textContent = `${data.x[x]}, ${data.y[y]}: ${textAt(x * data.y.length + y)}`;
  };
  const point = (event) => {
    const box = area.getBoundingClientRect();
    const cellAt = (edges, share) => edges.findLastIndex((edge) => edge <= share);
    show(cellAt(data.xEdges, (event.clientX - box.left) / box.width), cellAt(data.yEdges, (box.bottom - event.clientY) / box.height));
  };

  area.addEventListener("pointermove", point);
  area.addEventListener("pointerdown", point);
  area.addEventListener("focus", () => show(x, y));
  area.addEventListener("blur", () => { cursor.hidden = true; });
  area.addEventListener("keydown", (event) => {
    const [across, up] = [data.x.length, data.y.length].map((cells) => (event.shiftKey ? Math.ceil(cells / 10) : 1));
    const move = {
      ArrowLeft: [-across, 0], ArrowRight: [across, 0], ArrowUp: [0, up], ArrowDown: [0, -up],
      Home: [-Infinity, 0], End: [Infinity, 0], PageUp: [0, Infinity], PageDown: [0, -Infinity],
    }[event.key];
    if (!move) return;
    event.preventDefault();
    show(x + move[0], y + move[1]);
  });
}

for (const button of document.querySelectorAll("details button")) {
  const code = button.previousElementSibling;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: copy it yourself";
    }
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
  });
}

// A long key may break after a dot or an underscore, so that it need not break inside a word. A unit stays with its number.
for (const element of document.querySelectorAll("h1, li, td, .warning")) {
  const parts = element.textContent.replace(/(?<=\d) (?=s\b|[KMGT]iB)/g, "\u00a0").split(/(?<=[a-z]\.)(?=[a-z])|(?<=_)/i);
  element.replaceChildren(...parts.flatMap((part, i) => (i ? [document.createElement("wbr"), part] : [part])));
}
