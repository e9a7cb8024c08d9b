// What the sections share. Text from a report reaches the page only as text nodes.

// Each draws one part of a report, or returns null. They appear in the order of the scripts in cmake/Page.cmake.
const sections = [];

function showReport(report, main) {
    main.append(element("h1", {}, "ascsim report"));
    for (const section of sections) main.append(section(report) ?? "");
}

function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.flat().filter((child) => child !== null));
    return node;
}

function element(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function shape(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function part(id, title, ...children) {
    return element("section", { id }, element("h2", {}, title), ...children);
}

// A heading that starts with # is that of a column of numbers.
function table(headings, rows) {
    const row = (tag, cells) =>
        element("tr", {}, cells.map((cell, i) => element(tag, headings[i][0] === "#" ? { class: "number" } : {}, cell)));
    return element("table", {}, row("th", headings.map((heading) => heading.replace(/^#/, ""))),
                   rows.map((cells) => row("td", cells)));
}

function bar(share, colour = "var(--accent)") {
    return element("div", { class: "bar" }, element("div", { style: `width:${100 * Math.min(share, 1)}%;background:${colour}` }));
}

function timeText(us) {
    return `${us.toFixed(us < 1 ? 3 : us < 10 ? 2 : us < 1000 ? 1 : 0)} µs`;
}

function sizeText(bytes) {
    const unit = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
    return `${+(bytes / 1024 ** unit).toPrecision(4)} ${["B", "KiB", "MiB", "GiB", "TiB"][unit]}`;
}

function countText(count, noun) {
    return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function placeText(place) {
    return `${place.file}:${place.line}`;
}

function shortPlace(place) {
    return element("span", { title: place.file }, placeText(place).split("/").pop());
}

function sourceText(report, place) {
    return report.sources?.[placeText(place)] ?? "";
}

function pipeColour(pipe) {
    const colours = { scalar: "#8b93a1", vec: "#2e9e6b", mac: "#d0524a", mte1: "#9a6ad1", mte2: "#3b82d9", mte3: "#e0922f", fixpipe: "#c9569f" };
    return colours[pipe.slice(4)] ?? colours.scalar;
}
