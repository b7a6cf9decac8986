//! Calling a game, and auditing it.

use crate::Outcome;
use crate::context::{Context, system_bytes};
use crate::failure::Failure;
use serde_json::json;
use stagewise::housie::{self, Calls, Commitment, GameFile, Secret};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stagewise housie call night.game --new\n  stagewise housie call night.game\n  stagewise housie call night.game --reveal"
)]
pub struct Call {
    /// The saved game. It holds the secret, so keep it to yourself
    game: PathBuf,
    /// Start a game with a secret from the system, and print the commitment to publish
    #[arg(long, group = "action")]
    new: bool,
    /// Print the commitment and the calls so far, and make no call
    #[arg(long, group = "action")]
    show: bool,
    /// End the game, and print its secret for the audit
    #[arg(long, group = "action")]
    reveal: bool,
}

impl Call {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        context.refuse_to_overwrite(&self.game)?;
        let mut game: GameFile = match self.new {
            true if context.given_seed().is_ok() => {
                return Err(Failure::Refused(
                    "a game's secret comes from the system, never from --seed".into(),
                ));
            }
            true => GameFile::create(&self.game, Secret::from_bytes(system_bytes()?))?,
            false => GameFile::open(&self.game)?,
        };
        if !(self.new || self.show || self.reveal) {
            return next_call(&mut game, context);
        }
        let secret: Option<String> =
            self.reveal.then(|| game.reveal()).transpose()?.as_ref().map(Secret::reveal);
        let (commitment, calls): (String, &Calls) = (game.commitment().to_string(), game.calls());
        context.answer(
            || json!({ "commitment": commitment, "calls": calls.numbers(), "secret": secret }),
            || {
                let calls: String =
                    if self.new { String::new() } else { format!("calls: {calls}\n") };
                let secret: String =
                    secret.iter().map(|secret| format!("secret: {secret}")).collect();
                format!("commitment: {commitment}\n{calls}{secret}")
            },
        )?;
        Ok(Outcome::Answer)
    }
}

fn next_call(game: &mut GameFile, context: &Context) -> Result<Outcome, Failure> {
    let number: Option<u8> = game.call()?;
    let calls: &Calls = game.calls();
    let call: usize = calls.numbers().len();
    context
        .answer(
            || json!({ "call": call, "number": number, "calls": calls.numbers() }),
            || {
                number.map_or("all 90 numbers have been called".into(), |number| {
                    format!("call {call}: {number}\nso far: {calls}")
                })
            },
        )
        .map_err(|failure| failure.with_advice("the call is saved, and --show gives it"))?;
    Ok(Outcome::of(number))
}

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  stagewise housie audit --commitment HEX --secret HEX --calls '17 90 4'"
)]
pub struct Audit {
    /// What the host published before play
    #[arg(long, value_name = "HEX")]
    commitment: Commitment,
    /// What the host revealed after play
    #[arg(long, value_name = "HEX")]
    // Clap would repeat a mistyped secret in its error.
    secret: String,
    /// The numbers that you heard, in order
    #[arg(long, value_name = "LIST")]
    calls: Calls,
}

impl Audit {
    pub fn run(self, context: &Context) -> Result<Outcome, Failure> {
        if self.calls.numbers().is_empty() {
            return Err(Failure::Refused("--calls is empty, so there is nothing to audit".into()));
        }
        let fault: Option<String> =
            housie::audit(self.commitment, &self.secret.parse()?, &self.calls)
                .err()
                .map(|e| e.to_string());
        let count: usize = self.calls.numbers().len();
        context.answer(
            || json!({ "valid": fault.is_none(), "fault": fault }),
            || match &fault {
                Some(fault) => format!("invalid: {fault}"),
                None => format!(
                    "valid: the secret matches the commitment and gives these calls ({count})"
                ),
            },
        )?;
        Ok(Outcome::when(fault.is_none()))
    }
}
