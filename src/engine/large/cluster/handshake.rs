//! How two processes prove to each other that they have the secret and belong to one cluster.

use super::Cluster;
use super::frames::{FrameReader, FrameWriter, Seal, frames};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use snow::HandshakeState;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::string::String;
use std::vec::Vec;
use std::{fmt, format};

const GREETING: &[u8; 20] = b"stagewise cluster 2\n";
const NOISE: &str = "Noise_NNpsk0_25519_AESGCM_SHA256";
/// Each of the two messages of that pattern is a public key and a tag.
const NOISE_MESSAGE: usize = 32 + 16;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Secret {
    key: [u8; 32],
    len: usize,
}

impl Secret {
    /// Whoever records a handshake can try secrets against it at leisure.
    pub(super) const SHORTEST: usize = 16;

    pub(super) fn new(secret: &[u8]) -> Self {
        Self { key: Sha256::digest(secret).into(), len: secret.len() }
    }

    pub(super) fn is_too_short(&self) -> bool {
        self.len < Self::SHORTEST
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secret").finish_non_exhaustive()
    }
}

/// An open connection to another process.
pub(super) struct Connection {
    pub(super) process: usize,
    pub(super) socket: TcpStream,
    pub(super) reader: FrameReader,
    pub(super) writer: FrameWriter,
}

pub(super) enum Failure {
    /// Nobody was there, or somebody who does not speak this protocol. A later try may succeed.
    Unanswered(io::Error),
    /// One end has refused the other, for this reason.
    Refused(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Unanswered(error)
    }
}

impl From<snow::Error> for Failure {
    fn from(error: snow::Error) -> Self {
        Self::Unanswered(io::Error::other(error))
    }
}

/// Who calls, and whom it expects to answer.
#[derive(Serialize, Deserialize)]
struct Caller {
    version: String,
    processes: usize,
    process: usize,
    address: String,
    callee: usize,
}

impl Caller {
    /// Why this is not a process that `cluster` waits for. Two jobs cannot both be at one address.
    fn fault(&self, cluster: &Cluster) -> Option<String> {
        let Self { version, processes, process, address, callee } = self;
        let (own, expected) = (cluster.process, cluster.addresses.get(*process));
        Some(if version != env!("CARGO_PKG_VERSION") {
            format!("the two run stagewise {version} and {}", env!("CARGO_PKG_VERSION"))
        } else if *processes != cluster.addresses.len() {
            format!("the two have lists of {processes} and {} addresses", cluster.addresses.len())
        } else if *callee != own || *process <= own {
            format!("process {process} has called process {callee}, and reached process {own}")
        } else if expected != Some(address) {
            format!(
                "the two have other lists of addresses, with process {process} at {address} and at {}",
                expected?
            )
        } else {
            return None;
        })
    }
}

const OTHER_SECRET: &str =
    "the two do not have the same secret, or the handshake was changed on the way";

pub(super) fn call(
    mut socket: TcpStream,
    callee: usize,
    cluster: &Cluster,
) -> Result<Connection, Failure> {
    let (mut noise, mut message) =
        (noise(cluster, snow::Builder::build_initiator)?, [0; NOISE_MESSAGE]);
    noise.write_message(&[], &mut message)?;
    greet(&mut socket, &message)?;
    noise
        .read_message(&greeting(&mut socket)?, &mut [])
        .map_err(|_| Failure::Refused(OTHER_SECRET.into()))?;
    let (mut reader, mut writer) = frames(&socket, seal(noise, cluster)?, cluster.patience)?;
    let (process, addresses) = (cluster.process, &cluster.addresses);
    let (version, address) = (env!("CARGO_PKG_VERSION").into(), addresses[process].clone());
    send(&mut writer, &Caller { version, processes: addresses.len(), process, address, callee })?;
    match receive(&mut reader)? {
        Some(fault) => Err(Failure::Refused(fault)),
        None => Ok(Connection { process: callee, socket, reader, writer }),
    }
}

/// The caller's first message could be a recording. Its second, which says who it is, cannot.
pub(super) fn answer(mut socket: TcpStream, cluster: &Cluster) -> Result<Connection, Failure> {
    let (mut noise, mut message) =
        (noise(cluster, snow::Builder::build_responder)?, [0; NOISE_MESSAGE]);
    if noise.read_message(&greeting(&mut socket)?, &mut []).is_err() {
        // No secret opens an answer of zeros, so the caller learns why it is refused.
        greet(&mut socket, &message)?;
        return Err(Failure::Refused(OTHER_SECRET.into()));
    }
    noise.write_message(&[], &mut message)?;
    greet(&mut socket, &message)?;
    let (mut reader, mut writer) = frames(&socket, seal(noise, cluster)?, cluster.patience)?;
    let caller: Caller = receive(&mut reader)?;
    let fault = caller.fault(cluster);
    send(&mut writer, &fault)?;
    match fault {
        Some(fault) => Err(Failure::Refused(fault)),
        None => Ok(Connection { process: caller.process, socket, reader, writer }),
    }
}

fn noise<'c>(
    cluster: &'c Cluster,
    build: fn(snow::Builder<'c>) -> Result<HandshakeState, snow::Error>,
) -> Result<HandshakeState, snow::Error> {
    let key = cluster.secret.as_ref().map_or(&[0; 32], |secret| &secret.key);
    build(snow::Builder::new(NOISE.parse()?).prologue(GREETING)?.psk(0, key)?)
}

fn seal(noise: HandshakeState, cluster: &Cluster) -> Result<Seal, snow::Error> {
    match cluster.secret {
        Some(_) => noise.into_stateless_transport_mode().map(Seal::Cipher),
        None => Ok(Seal::Checksum),
    }
}

fn greet(socket: &mut TcpStream, message: &[u8; NOISE_MESSAGE]) -> io::Result<()> {
    socket.write_all(&[&GREETING[..], message].concat())
}

fn greeting(socket: &mut TcpStream) -> io::Result<[u8; NOISE_MESSAGE]> {
    let (mut greeting, mut message) = ([0; GREETING.len()], [0; NOISE_MESSAGE]);
    socket.read_exact(&mut greeting)?;
    if greeting != *GREETING {
        return Err(io::Error::other("another program or version has answered"));
    }
    socket.read_exact(&mut message).map(|()| message)
}

fn send(writer: &mut FrameWriter, value: &impl Serialize) -> io::Result<()> {
    writer.write(&postcard::to_stdvec(value).map_err(io::Error::other)?)
}

fn receive<T: DeserializeOwned>(reader: &mut FrameReader) -> io::Result<T> {
    let mut bytes = Vec::new();
    reader.read(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
