import { Refusal } from "../wire/connection.js";

/** By the end of a file's name. */
const NOT_TEXT = [
	["pdf", "is a PDF; open it, and copy its text"],
	["doc docx odt pages rtf", "is a word processor’s; open it, and copy its text"],
	["xls xlsx ods numbers", "is a workbook; copy its cells, or save it as CSV"],
	["png jpg jpeg gif webp heic", "is a picture, and only text can be read"],
	["zip gz 7z", "is an archive; unpack it first"],
];

/** @param {File} file */
export async function textOf(file) {
	try {
		return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
	} catch (error) {
		const ending = file.name.toLowerCase().replace(/.*\./, "");
		const cause = NOT_TEXT.find(([endings]) => endings.split(" ").includes(ending))?.[1];
		const fault =
			cause ?? (error instanceof TypeError ? "is not UTF-8 text; save it again as UTF-8" : "cannot be read");
		return new Refusal("invalid", `the file ${file.name} ${fault}`);
	}
}
