// The house-rule form, built from the library's questions and its JSON Schema. It names no policy.

import { el } from "./dom.js";

export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** One question, showing its answer among `policies`. `read()` gives the policy, or null. */
export function questionField({ title, answers, optional }, definitions, policies) {
  const given = policies.find((policy) => answers.includes(policy.type));
  const choices = answers.map((answer) => new Option(words(answer), answer));
  const select = el("select", { ariaLabel: title }, optional && new Option("No", ""), choices);
  const optionList = el("div");
  let options = [];

  function showOptions(values) {
    const { type, ...schemas } = definitions[select.value]?.properties ?? {};
    options = Object.entries(schemas).map(([key, schema]) => {
      const value = key in values ? values[key] : schema.default;
      return { key, ...optionField(schema, value, definitions) };
    });
    const label = ({ key, input }) => el("label.option", {}, words(key), input);
    optionList.replaceChildren(...options.map(label));
  }

  select.value = given?.type ?? "";
  select.hidden = select.length === 1;
  select.oninput = () => showOptions({});
  showOptions(given ?? {});
  const values = () => Object.fromEntries(options.map(({ key, read }) => [key, read()]));
  return {
    node: el("fieldset", {}, el("legend", {}, title), select, optionList),
    read: () => (select.value ? { type: select.value, ...values() } : null),
  };
}

function optionField(schema, value, definitions) {
  const resolve = (part) => (part.$ref ? definitions[part.$ref.split("/").at(-1)] : part);
  const nullable = schema.anyOf?.some((part) => part.type === "null");
  const { type, enum: names, items } = resolve(schema.anyOf?.[0] ?? schema);
  if (type === "boolean") {
    const input = el("input", { type: "checkbox", checked: value });
    return { input, read: () => input.checked };
  }
  if (type === "integer") {
    const placeholder = nullable ? "none" : "";
    const input = el("input", { type: "number", value: value ?? "", placeholder });
    return { input, read: () => (input.value === "" ? null : input.valueAsNumber) };
  }
  if (type === "array") {
    const input = el("input.wide", {
      value: value.join(" "),
      title: resolve(items).enum.join(" "),
    });
    return { input, read: () => input.value.split(/[\s,]+/).filter(Boolean) };
  }
  const choices = names.map((name) => new Option(name, name, false, name === value));
  const input = el("select", {}, nullable && new Option("any", ""), choices);
  return { input, read: () => input.value || null };
}
