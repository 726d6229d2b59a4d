name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The runner already has Chrome.
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq redis-server
      - run: npm test
      - run: npm run test:full
