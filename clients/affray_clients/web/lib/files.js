import { Refusal } from "../wire/connection.js";

/** @param {File} file */
export async function textOf(file) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch (error) {
    const fault = error instanceof TypeError ? "is not UTF-8 text; save it again as UTF-8" : "cannot be read";
    return new Refusal("invalid", `the file ${file.name} ${fault}`);
  }
}
