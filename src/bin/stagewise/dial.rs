//! `stagewise dial`.

use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use stagewise::keypad::{self, Key};
use stagewise::text::parse_number;
use stagewise::{BigUint, to_decimal};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stagewise dial 100 1\n  stagewise dial 10^18 --mod 1000000007"
)]
pub struct Arguments {
    /// The number of moves
    #[arg(value_parser = parse_number)]
    fuel: u64,
    /// The start key, 0 to 9; without it, the total over all keys
    key: Option<Key>,
    /// Count modulo M, which allows any fuel
    #[arg(long = "mod", value_name = "M", value_parser = parse_number)]
    modulus: Option<u64>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome, Failure> {
    let fuel: u64 = arguments.fuel;
    let exact = |count: Result<BigUint, keypad::Error>| {
        context.count(to_decimal(&count.map_err(name_flag)?))
    };
    match (arguments.key, arguments.modulus) {
        (Some(key), Some(modulus)) => context.count(keypad::count_dials_mod(fuel, key, modulus)?),
        (None, Some(modulus)) => context.count(keypad::dial_counts_mod(fuel, modulus)?.total()),
        (Some(key), None) => exact(keypad::count_dials(fuel, key)),
        (None, None) => exact(keypad::dial_counts(fuel).map(|counts| counts.total())),
    }
}

/// The library's message names a function, where a user of the command needs the flag.
fn name_flag(error: keypad::Error) -> Failure {
    Failure::Refused(error.to_string().replace("count_dials_mod", "--mod M"))
}
