fn main() {
    print!("{}", *stagewise_wasm::REPORT);
}
