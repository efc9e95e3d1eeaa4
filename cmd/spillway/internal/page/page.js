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
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!move) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    show(x + stride * move[0], y + stride * move[1]);
  });
}

for (const button of document.querySelectorAll("details button")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  });
}
