import { expect, test } from "vitest";
import { parseRedisAddress } from "./address";

test("shows only the host, and keeps databases apart", () => {
  expect(parseRedisAddress("rediss://me:s%2Fecret@[::1]:6380/2")).toMatchObject({
    shown: "[::1]:6380",
    prefix: "holdpoint:2",
  });
  expect(parseRedisAddress(" redis://localhost/ ").prefix).toBe("holdpoint:0");
});

test.each([
  "",
  "localhost:6379",
  "http://:secret@localhost",
  "redis://me:12/secret@localhost",
  "redis://me:#secret@localhost",
  "redis://:secret%@localhost",
])("refuses %j without repeating it", (text) =>
  expect(() => parseRedisAddress(text)).toThrow(/^--redis takes (?!.*secret)/),
);

test("a Redis on another machine needs a password", () => {
  for (const text of ["redis://redis.example", "rediss://me@127.0.0.1.example"])
    expect(() => parseRedisAddress(text)).toThrow("Give that Redis a password");
  expect(parseRedisAddress("redis://:secret@redis.example").shown).toBe("redis.example");
});
