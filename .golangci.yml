version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - lll
    - nilerr
    - revive
    - unconvert
    - unparam
  exclusions:
    presets:
      - std-error-handling
    rules:
      - linters: [lll] # Hadoop's own text stays whole
        path: _test\.go
        source: "[`<]|\"id\"|counterName"
formatters:
  enable:
    - gofumpt
  settings:
    gofumpt:
      module-path: spillway
