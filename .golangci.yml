version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocyclo
    - intrange
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Closing what was only read cannot lose anything.
      exclude-functions:
        - (*database/sql.Rows).Close
        - (io.ReadCloser).Close
    gocyclo:
      min-complexity: 22
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: error-return
        - name: errorf
        - name: exported
          # Verb, Decide, Needs and Type are described once, on the interfaces that they serve.
          arguments: [disable-checks-on-methods, disable-stuttering-check]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
  exclusions:
    rules:
      - source: '^\s*defer .*\.Close\(\)'
        linters: [errcheck]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
