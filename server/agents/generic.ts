import en from "zod/v4/locales/en.js";
import { genericEventSchema } from "@/lib/activity/generic-event";
import { faultsOf } from "@/lib/text/invalid";
import type { Adapter } from "./adapter";

export const generic: Adapter = {
  eventsOf: (payload) =>
    [payload].flat().map((event) => {
      const { data, error } = genericEventSchema.safeParse(event, { error: en().localeError });
      if (error) throw new Error(`Not a Holdpoint event. ${faultsOf(error)}`);
      return data;
    }),
};
