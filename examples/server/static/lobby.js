// The lobby: pick the rules, see what the library makes of them, and open a table.

import { back, face, fan } from "./cards.js";
import { $, el } from "./dom.js";
import { questionField, words } from "./form.js";
import { keepToken } from "./link.js";

$("fan").append(fan([face("7S"), face("7H"), back(), face("QD"), face("AS")]));

const form = await (await fetch("/api/form")).json();
let fields = [];
let reviews = 0;

async function post(path) {
  const body = JSON.stringify({
    name: $("name").value,
    players: $("players").valueAsNumber || 0,
    rules: { policies: fields.map((field) => field.read()).filter(Boolean) },
  });
  const headers = { "Content-Type": "application/json" };
  try {
    return await (await fetch(path, { method: "POST", headers, body })).json();
  } catch {
    return { type: "error", message: "The server does not answer." };
  }
}

function showProblems(problems) {
  const path = /^\$\.policies\[\d+\]\./; // where in the JSON a field went, which no player sees
  const item = ({ severity = "error", message }) =>
    el(`li.${severity}`, {}, message.replace(path, ""));
  $("problems").replaceChildren(...problems.map(item));
}

async function review() {
  const number = ++reviews;
  const answer = await post("/api/check");
  if (number !== reviews) return; // a later change has overtaken it
  const { sheet = [], problems = [answer] } = answer;
  showProblems(problems);
  $("sheet").replaceChildren(...sheet.map((line) => el("li", {}, line)));
  $("create").disabled = problems.some((problem) => problem.severity !== "warning");
}

function usePreset() {
  const { policies } = form.presets[$("preset").value];
  fields = form.questions.map((question) => questionField(question, form.schema.$defs, policies));
  $("questions").replaceChildren(...fields.map((field) => field.node));
  const { min, max } = policies.find((policy) => policy.type === "players");
  $("players").value = Math.min(Math.max($("players").value, min), max);
}

$("preset").append(...Object.keys(form.presets).map((name) => new Option(words(name), name)));
$("preset").value = "bluff";
$("preset").oninput = usePreset;
$("players").max = form.max_seats;
$("lobby").oninput = ({ target }) => target !== $("name") && review();
$("lobby").onsubmit = async (event) => {
  event.preventDefault();
  const answer = await post("/api/tables");
  if (answer.type === "error") return showProblems([answer]);
  keepToken(answer.table, answer.token);
  location.assign(`/t/${answer.table}`);
};
usePreset();
review();
