export { changedSince, junitStamps, readJunit } from "./runners/junit";
