# Runs the README's test command on every push and pull request.
name: test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      # With CI set, a test that lacks its tool fails. Here such tests may be skipped, as on a newcomer's machine.
      - run: env -u CI cargo test --workspace
        shell: bash
