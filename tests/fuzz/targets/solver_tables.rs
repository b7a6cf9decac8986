#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    stagewise_fuzz::solver_tables(bytes);
    // With its checksum mended, the damage reaches the search.
    let contents = &bytes[..bytes.len().saturating_sub(4)];
    stagewise_fuzz::solver_tables(&[contents, &crc32fast::hash(contents).to_le_bytes()].concat());
});
