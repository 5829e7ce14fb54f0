// Shows frames that were drawn in advance. It knows nothing of any algorithm.
const get = (id) => document.getElementById(id);
const { total, phases, pieces, figures, codes, steps } = JSON.parse(get("data").textContent);
const stories = get("all").querySelectorAll("li > div");
let place = 0;

function make(tag, text, properties) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

// A coarse level of detail skips numbers, so a number leads to the first step from there on.
function placeOf(number) {
  const found = steps.findIndex((step) => step[0] >= number);
  return found < 0 ? steps.length - 1 : found;
}

const starts = phases.map(([, start]) => placeOf(start));
const links = phases.map(([name], index) => make("a", name, { href: `#step-${steps[starts[index]][0]}` }));

function pseudocode([title, ...lines], current) {
  const figure = make("figure", "", { id: "code" });
  const listing = make("pre", "");
  lines.forEach((line, index) => {
    const isCurrent = index === current;
    listing.append(make("div", (isCurrent ? "▶ " : "  ") + line, { className: isCurrent ? "pointed" : "dim" }));
  });
  figure.append(make("figcaption", title), listing);
  return figure;
}

function show(wanted) {
  place = Math.max(0, Math.min(wanted, steps.length - 1));
  const [number, shown, earlier, code, line, facts] = steps[place];
  const stage = get("stage");
  stage.innerHTML = shown.map((figure) => figures[figure].map((piece) => pieces[piece]).join("")).join("");
  earlier.forEach((index) => stage.children[index].classList.add("earlier"));
  const changes = [...stage.querySelectorAll(".changed, .pointed")].filter((part) => !part.closest(".prose"));
  if (code !== null) stage.append(pseudocode(codes[code], line));
  get("story").innerHTML = stories[place].innerHTML;
  get("facts").textContent = facts || "\u00a0";
  Object.assign(get("counter"), { textContent: `step ${number}/${total}`, href: `#step-${number}` });
  get("seek").value = place;
  get("back").disabled = place === 0;
  get("next").disabled = place === steps.length - 1;
  const phase = phases.filter(([, start]) => start <= number).length - 1;
  links.forEach((link, index) => link.toggleAttribute("aria-current", index === phase));
  get("phases").scrollLeft = links[phase].offsetLeft - get("phases").clientWidth / 2;
  fit(stage);
  if (!changes.length) stage.scrollTop = 0;
  for (const part of [changes[0], changes.at(-1)]) part?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Where room is short, the panels that matter now come first, and shrink a little to be seen together.
function fit(stage) {
  const main = [...stage.querySelectorAll("figure:not(.earlier, #code)")];
  const bottom = (part) => part.getBoundingClientRect().bottom;
  const isCut = () => main.some((figure) => bottom(figure) + stage.scrollTop > bottom(stage));
  stage.classList.remove("crowded");
  stage.style.setProperty("--zoom", 1);
  stage.classList.toggle("crowded", isCut());
  for (const zoom of stage.querySelector(".prose") ? [] : [0.85, 0.72]) {
    if (isCut()) stage.style.setProperty("--zoom", zoom);
  }
}

function go(wanted) {
  show(wanted);
  // Some browsers refuse this in a preview, or when a key is held down; the step is shown all the same.
  try {
    history.replaceState(null, "", get("counter").hash);
  } catch {}
}

function followLink() {
  show(placeOf(Number(location.hash.replace(/\D/g, ""))));
  scrollTo(0, 0);
}

const moves = {
  ArrowRight: () => place + 1,
  PageDown: () => place + 1,
  ArrowLeft: () => place - 1,
  PageUp: () => place - 1,
  ArrowDown: () => starts.find((start) => start > place) ?? steps.length,
  ArrowUp: () => starts.filter((start) => start < place).at(-1) ?? 0,
  Home: () => 0,
  End: () => steps.length,
};
addEventListener("keydown", (event) => {
  if (!moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(moves[event.key]());
});
addEventListener("hashchange", followLink);
get("back").onclick = () => go(place - 1);
get("next").onclick = () => go(place + 1);
get("seek").oninput = () => go(Number(get("seek").value));
get("seek").max = steps.length - 1;
get("player").prepend(document.querySelector("header"));
get("phases").append(...links);
get("player").hidden = get("all").open = false;
followLink();
