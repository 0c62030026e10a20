// The licences of what the site's files hold.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

const preface = `The licences of Ways, and of the libraries in this site.

The engine (the .wasm file) is linked with GMP, the GNU Multiple Precision Arithmetic Library, copyright the Free
Software Foundation, Inc. GMP is used unchanged under version 3 of the GNU Lesser General Public License, which is
below with the GNU General Public License that it extends. You may link the engine with another GMP: in the source
of Ways, docs/site.md says how.`;

/** `inputs` are the paths that were bundled, and `linked` is a folder with a licence for each C or C++ library. */
export async function notices(web, inputs, linked) {
  const paths = new Map([["Ways", join(web, "../LICENSE")]]);
  for (const name of (await readdir(linked)).sort()) paths.set(name, join(linked, name));
  for (const input of inputs.sort()) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (!name || paths.has(name)) continue;
    const file = (await readdir(join(web, folder))).find((file) => /^licen[cs]e/i.test(file));
    if (!file) throw new Error(`${name} has no licence file`);
    paths.set(name, join(web, folder, file));
  }
  const parts = [preface];
  for (const [name, path] of paths) parts.push(`==== ${name} ====`, (await readFile(path, "utf8")).trim());
  // A host may name no character set for a text file.
  return `\uFEFF${parts.join("\n\n")}\n`;
}
