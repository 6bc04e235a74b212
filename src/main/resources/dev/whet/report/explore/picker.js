// The dialog that finds a function by part of its name.

function openPicker() {
  byId("search").value = "";
  showMatches();
  byId("picker").showModal();
}

function showMatches() {
  const query = byId("search").value.trim().toLowerCase();
  const distance = ({ name }) => (name.toLowerCase() === query ? -1 : name.toLowerCase().indexOf(query));
  const matches = state.index.functions
    .map((entry, number) => ({ ...entry, number }))
    .filter(({ name }) => name.toLowerCase().includes(query))
    .sort((first, second) => distance(first) - distance(second));
  replaceContents(byId("matches"), matches.length > 0 ? matches.map(matchButton) : note("No function has that in its name."));
}

function matchButton({ name, size, number }, i) {
  const onclick = () => {
    byId("picker").close();
    openFunction(number);
  };
  return html("button", { class: classes("match", i === 0 && "current"), onclick }, html("code", {}, name), plural(size, "row"));
}

function onSearchKey(event) {
  const current = document.querySelector(".match.current");
  const next = { ArrowDown: current?.nextElementSibling, ArrowUp: current?.previousElementSibling }[event.key];
  if (event.key === "Enter") {
    current?.click();
  } else if (next) {
    current.classList.remove("current");
    next.classList.add("current");
    next.scrollIntoView({ block: "nearest" });
  } else {
    return;
  }
  event.preventDefault();
}
