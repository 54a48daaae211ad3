//! `benchname run`, with stdlib's harness, real compilers and node-gyp.

#![cfg(unix)]

mod against;
mod checkout;
mod failures;
mod selecting;
