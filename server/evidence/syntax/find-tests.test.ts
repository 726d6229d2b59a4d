import { expect, test } from "vitest";
import { findTests } from "./find-tests";

const names = async (path, text) => (await findTests(path, text)).map(({ name, line }) => `${line} ${name}`);

test("finds JavaScript tests, skipped or in a table, and nothing that only looks like one", async () => {
  const text = `describe("cart", () => {
    it('adds 税 and it\\'s right', () => { expect(total([10, "book"])).toBe(12); });
    test.skip("later", async () => <Cart />);
    test.each([[1, 2]])("doubles %i", (a, b) => {});
    test(\`row \${n}\`, () => {});
    // test("in a comment", () => {});
    /a/.test("text"); test.describe("suite", () => {}); test.skip(isWindows, "why");
  });`;
  expect(await names("a.test.jsx", text)).toEqual(["2 adds 税 and it's right", "3 later", "4 null", "5 null"]);
  const [first, , table] = await findTests("a.test.jsx", text);
  expect(first.words).toEqual(["total", "10", "book", "12"]);
  expect(table.text).toBe(`test.each([[1, 2]])("doubles %i", (a, b) => {})`);
});

test("finds Python tests with their decorators, in a file with a BOM and CRLF", async () => {
  const text = `\uFEFF@pytest.mark.parametrize("size", [7])\r\ndef test_a(size):\r\n  "Doc"\r\n  assert area(size)\r\nclass T:\r\n  async def test_b(self):\r\n    def test_inner(): pass\r\n`;
  expect(await names("test_a.py", text)).toEqual(["2 test_a", "6 test_b"]);
  const [first] = await findTests("test_a.py", text);
  expect(first.text).toMatch(/^@pytest.*area\(size\)$/s);
  expect(first.words).toEqual(["size", "7", "area"]);
});

test("finds Go and Rust tests", async () => {
  const go = `package a\nfunc TestA(t *testing.T) { Sum("x") }\nfunc TestMain(m *testing.M) {}\nfunc Testify(t *testing.T) {}\nfunc ExampleA() {}\n`;
  expect(await names("a_test.go", go)).toEqual(["2 TestA", "5 ExampleA"]);
  expect((await findTests("a_test.go", go))[0].words).toEqual(["Sum", "x"]);
  const rust = `fn a() {}\nmod t {\n#[test]\n#[ignore]\nfn b() { assert_eq!(sum("x"), 3); }\n#[tokio::test] async fn c() {} }`;
  expect(await names("lib.rs", rust)).toEqual(["5 b", "6 c"]);
  expect((await findTests("lib.rs", rust))[0].words).toEqual(["ignore", "sum", "x", "3"]);
});

test("finds nothing in broken code or another language", async () => {
  expect(await findTests("a.test.ts", `test("a", () => { expect(1 + ).toBe( })`)).toEqual([]);
  expect(await findTests("a_spec.rb", `it("a", 1)`)).toEqual([]);
});
