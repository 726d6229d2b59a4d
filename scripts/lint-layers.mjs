// The lint rule `layers/order`. For each folder that has subfolders, layers.json names its children in order, and a
// child may import only those before it. `.` stands for the folder's own files. `*` stands for every subfolder that
// is not named, and these may not import each other.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

/** The subfolder that `folders` go on into at `depth`, or `.` where they end. */
function child(folders, depth) {
  return folders[depth] ?? ".";
}

function rank(order, name) {
  return order.includes(name) || name === "." ? order.indexOf(name) : order.indexOf("*");
}

function describe(parent, name) {
  return name === "." ? `the files directly in ${parent}` : `${parent}/${name}`;
}

/** Why layers.json has no place for a file in `folders`, if it has none. */
function findUnlisted(layers, folders) {
  for (let depth = 1; depth <= folders.length; depth++) {
    const parent = folders.slice(0, depth).join("/");
    const name = child(folders, depth);
    const order = layers[parent]?.split(" ");
    if (order ? rank(order, name) < 0 : name !== ".") {
      return `Give ${describe(parent, name)} a place in layers.json: add "${name}" under "${parent}".`;
    }
  }
}

/** Why a file in the folders `from` may not import one in `to`, if it may not. */
function findWrongOrder(layers, from, to) {
  let depth = 0;
  while (depth < from.length && from[depth] === to[depth]) depth++;
  const parent = from.slice(0, depth).join("/");
  const order = layers[parent]?.split(" ");
  const [importer, imported] = [child(from, depth), child(to, depth)];
  if (!order || importer === imported || rank(order, imported) < rank(order, importer)) return;
  return `By layers.json, ${describe(parent, importer)} may not import ${describe(parent, imported)}.`;
}

function create(context) {
  const layers = JSON.parse(readFileSync(path.join(context.cwd, "layers.json"), "utf8"));
  const folders = (file) => path.relative(context.cwd, path.dirname(file)).split(path.sep);
  const from = folders(context.filename);

  function checkImport({ source }) {
    const specifier = source?.value;
    if (typeof specifier !== "string" || !/^(\.|@\/)/.test(specifier)) return;
    const file = path.resolve(
      path.dirname(context.filename),
      specifier.replace(/^@/, () => context.cwd),
    );
    const index = path.join(file, "index.ts");
    const message = findWrongOrder(layers, from, folders(existsSync(index) ? index : file));
    if (message) context.report({ node: source, message });
  }

  return {
    Program(node) {
      const message = findUnlisted(layers, from);
      if (message) context.report({ node, message });
    },
    ImportDeclaration: checkImport,
    ImportExpression: checkImport,
    ExportAllDeclaration: checkImport,
    ExportNamedDeclaration: checkImport,
    TSImportType: checkImport,
  };
}

export default { meta: { name: "layers" }, rules: { order: { create } } };
