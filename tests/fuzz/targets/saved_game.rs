#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    stagewise_fuzz::saved_game(bytes, &folder.path().join("game"));
});
