version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - lll
    - misspell
    - nilerr
    - unconvert
    - wastedassign
  settings:
    lll:
      line-length: 120
      tab-width: 4
  exclusions:
    rules:
      # Tests hold LLZK and messages as they are, and the benchmarks hold the headings of wide tables.
      - path: '(_test\.go|^bench/|^internal/testkit/)'
        linters: [lll]
    presets:
      - std-error-handling
