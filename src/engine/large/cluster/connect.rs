//! Opens a socket to every other process.
//!
//! `timely` can do that itself, but waits for ever for a process that never starts, and prints to
//! standard output meanwhile. It takes sockets that are already open just as well.

use super::Cluster;
use crate::budget::Budget;
use crate::engine::large::checkpoint::error::RunError;
use crate::store;
use std::format;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};
use std::vec::Vec;

const GREETING: &[u8; 20] = b"stagewise cluster 1\n";
const RETRY: Duration = Duration::from_millis(20);
const ONE_TRY: Duration = Duration::from_secs(1);

/// A socket for each process but this one. Each calls those before it, and waits for the rest.
pub(super) fn connect(
    cluster: &Cluster,
    budget: &Budget,
) -> Result<Vec<Option<TcpStream>>, RunError> {
    let Cluster { addresses, process: own, patience, .. } = cluster;
    let own_address = addresses.get(*own).ok_or_else(|| RunError::Process {
        process: *own,
        cause: format!("has no address: there are {}, numbered from 0", addresses.len()),
    })?;
    let listener = TcpListener::bind(own_address)
        .and_then(|listener| listener.set_nonblocking(true).map(|()| listener))
        .map_err(|cause| store::Error::new(format!("listen on {own_address}"), cause))?;
    let (started, mut sockets) = (Instant::now(), Vec::from_iter(addresses.iter().map(|_| None)));
    while let Some(missing) = (0..sockets.len()).find(|&at| at != *own && sockets[at].is_none()) {
        budget.check()?;
        let outcome = if missing < *own {
            call(&addresses[missing], *own).map(|socket| (missing, socket))
        } else {
            answer(&listener)
        };
        match outcome {
            Ok((process, socket))
                if process != *own && matches!(sockets.get(process), Some(None)) =>
            {
                sockets[process] = Some(socket);
            }
            Ok((process, _)) => {
                let cause = "has called twice, or has another list of addresses".into();
                return Err(RunError::Process { process, cause });
            }
            Err(_) if started.elapsed() < *patience => std::thread::sleep(RETRY),
            Err(error) => {
                let why = if missing < *own { format!(" ({error})") } else { "".into() };
                let cause =
                    format!("at {} did not start within {patience:?}{why}", addresses[missing]);
                return Err(RunError::Process { process: missing, cause });
            }
        }
    }
    Ok(sockets)
}

fn call(address: &str, own: usize) -> io::Result<TcpStream> {
    let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in address.to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, ONE_TRY));
    }
    let mut socket = outcome?;
    socket.write_all(&[&GREETING[..], &(own as u32).to_le_bytes()].concat())?;
    Ok(socket)
}

/// Whatever connects without the greeting is not one of the processes, and is dropped.
fn answer(listener: &TcpListener) -> io::Result<(usize, TcpStream)> {
    let (mut socket, _) = listener.accept()?;
    socket.set_nonblocking(false)?;
    socket.set_read_timeout(Some(ONE_TRY))?;
    let (mut greeting, mut process) = ([0; GREETING.len()], [0; 4]);
    socket.read_exact(&mut greeting)?;
    socket.read_exact(&mut process)?;
    if greeting != *GREETING {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok((u32::from_le_bytes(process) as usize, socket))
}
