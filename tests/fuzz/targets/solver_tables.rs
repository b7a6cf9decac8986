#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| stagewise_fuzz::solver_tables(bytes));
