# Builds the wheels and the binaries, and publishes the page. A tag's files go into a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # pyproject.toml has its settings.
      - run: python -m pip install "cibuildwheel==3.*" && python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel-${{ matrix.os }}
          path: dist/*.whl

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: release-source
          path: dist/*.tar.gz

  binaries:
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs the C library that it was built with, or a later one.
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - name: Build, try and pack
        run: |
          cargo install --locked --profile dist --path . --root installed
          [ "$(installed/bin/gridproof domino count --board 8x8)" = 12988816 ]
          name=gridproof-$(rustc --print host-tuple)
          mkdir "$name" dist
          cp installed/bin/* README.md LICENSE-* "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        with:
          name: release-binary-${{ matrix.os }}
          path: dist/*

  release:
    if: github.ref_type == 'tag'
    needs: [test, wheels, source, binaries]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: web/build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  # The repository's Pages source must be GitHub Actions, and its environment must allow tags.
  publish-page:
    needs: [test, wheels, source, binaries, page]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
