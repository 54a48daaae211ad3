//! `benchname run`, with stdlib's harness, real compilers and node-gyp.

#![cfg(unix)]

mod against;
mod checkout;
mod cleanup;
mod failures;
mod gate;
mod pairs;
mod reach;
mod recipes;
mod revision;
mod selecting;
mod via_lens;
