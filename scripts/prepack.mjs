// npm's `prepack`. It always builds, since file times cannot prove that a build matches its source.
import { build, ensureInstalled } from "./steps.mjs";

ensureInstalled();
build();
