// What the hook needs only now and then. Where it `import()`s one of these modules, the build leaves that out of the
// hook's bundle and loads this file in its place.
export * from "@/server/evidence/observe";
export * from "@/server/guard/consult";
export * from "@/server/guard/rebuild";
export * from "@/server/sessions/lifecycle";
export * from "@/server/sessions/news";
export * from "@/server/store/secretlint";
export * from "@/server/tools/commit-seen";
export * from "@/server/tools/connect/keep-hooks";
export * from "@/server/tools/connect/worktrees";
