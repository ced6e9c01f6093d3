# Copy this to .github/workflows/, and set the repository variable LAKEMARK_REPOSITORY to OWNER/NAME.
name: nightly benchmark

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly-benchmark

jobs:
  benchmark:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      SCALE: "1"
      BUDGET: 10m
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.LAKEMARK_REPOSITORY }}
          path: lakemark

      - name: Build lakemark
        run: |
          make -C lakemark
          echo "$PWD/lakemark/build/bin" >> "$GITHUB_PATH"

      - uses: actions/cache/restore@v4
        with:
          path: .lakemark
          key: lakemark-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: lakemark-store-

      - name: Measure
        run: >-
          lakemark run tpch --scale "$SCALE" --budget "$BUDGET" --anchor duckdb@1.1.3 -e duckdb
          --label branch="$GITHUB_REF_NAME" --label commit="$GITHUB_SHA"
          --markdown "$GITHUB_STEP_SUMMARY" --junit junit.xml

      - name: Explain
        if: ${{ !cancelled() }}
        run: |
          lakemark analyze
          lakemark report --output report.html

      - name: Search the history
        if: ${{ !cancelled() }}
        run: lakemark regressions --label branch="$GITHUB_REF_NAME" --fail-on-regression 5%

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: .lakemark
          key: lakemark-store-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: lakemark
          path: |
            report.html
            junit.xml
