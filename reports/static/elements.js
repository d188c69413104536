// Making elements. Text always goes in as text, never as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(text, onClick, attributes = {}) {
  const element = html("button", attributes, text);
  element.addEventListener("click", onClick);
  return element;
}

function dataOf(element) {
  return JSON.parse(element.querySelector(":scope > script").textContent);
}

function grouped(number) {
  return number.toLocaleString("en");
}
