// German.

import { words as engine } from "./engine.js";
import { words as page } from "./words.js";

export { phrases } from "./phrases.js";
export const words = { ...page, ...engine };
