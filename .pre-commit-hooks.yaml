- id: benchname
  name: benchname
  description: Checks the names of stdlib benchmarks. Builds benchname, so it needs Rust and a C compiler.
  entry: benchname check --force-exclude
  language: rust
  files: &sources (?i)\.([cm]?js|[ch]|cc|hh|[ch]pp|[ch]xx|f|for|f77|f9[05]|f0[38]|f18|jl|py|r)$
  require_serial: true

- id: benchname-system
  name: benchname
  description: Checks the names of stdlib benchmarks, with the benchname on PATH.
  entry: benchname check --force-exclude
  language: system
  files: *sources
  require_serial: true
