//! Reads the TAP output of stdlib benchmarks into records, tables and charts.
