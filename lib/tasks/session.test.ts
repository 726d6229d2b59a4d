import { expect, test } from "vitest";
import { describeRequest } from "./session";

const titleAfter = (text: string) =>
  describeRequest(["Earlier", text].map((each) => ({ kind: "prompt", at: "", text: each })) as never).title;

test.each(["OK, go ahead!", "好的，继续。", "👍 yes"])("%s stands for the prompt before it", (text) => {
  expect(titleAfter(text)).toBe("Earlier");
});

test.each(["把登录页面做好", "先修复测试，继续", "Исправь тесты, please"])("%s is a request of its own", (text) => {
  expect(titleAfter(text)).toBe(text);
});
