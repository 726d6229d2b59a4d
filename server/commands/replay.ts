import { buildRecording } from "@/server/packages/recording";
import type { Handlers } from "./define";

export const replayHandlers: Handlers<"recording"> = { recording: buildRecording };
