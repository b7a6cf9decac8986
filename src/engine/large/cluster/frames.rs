//! The bytes of a connection, in frames that show any change.

use snow::StatelessTransportState;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

/// Noise allows a message 65,535 bytes with its tag.
const LONGEST_FRAME: usize = 65_535 - 16;

/// What protects a frame. Each direction numbers its frames, so none can be dropped or repeated.
pub(super) enum Seal {
    Cipher(StatelessTransportState),
    /// Without a secret there is no key that a stranger lacks, and only accidents can be caught.
    Checksum,
}

impl Seal {
    fn tag_len(&self) -> usize {
        if matches!(self, Self::Cipher(_)) { 16 } else { 4 }
    }

    fn close(&self, number: u64, plain: &[u8], sealed: &mut [u8]) -> io::Result<()> {
        match self {
            Self::Cipher(cipher) => {
                _ = cipher.write_message(number, plain, sealed).map_err(io::Error::other)?
            }
            Self::Checksum => {
                let (body, tag) = sealed.split_at_mut(plain.len());
                body.copy_from_slice(plain);
                tag.copy_from_slice(&checksum(number, plain));
            }
        }
        Ok(())
    }

    fn open(&self, number: u64, sealed: &[u8], plain: &mut [u8]) -> io::Result<()> {
        let is_intact = match self {
            Self::Cipher(cipher) => cipher.read_message(number, sealed, plain).is_ok(),
            Self::Checksum => {
                let (body, tag) = sealed.split_at(plain.len());
                plain.copy_from_slice(body);
                tag == checksum(number, body)
            }
        };
        if is_intact { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

fn checksum(number: u64, bytes: &[u8]) -> [u8; 4] {
    let mut sum = crc32fast::Hasher::new_with_initial(number as u32);
    sum.update(bytes);
    sum.finalize().to_le_bytes()
}

/// The two directions of a connection.
pub(super) fn frames(
    socket: &TcpStream,
    seal: Seal,
    patience: Duration,
) -> io::Result<(FrameReader, FrameWriter)> {
    let (seal, buffer) = (Arc::new(seal), || std::vec![0; 2 * LONGEST_FRAME]);
    let (reading, writing) = (BufReader::new(socket.try_clone()?), socket.try_clone()?);
    Ok((
        FrameReader {
            socket: reading,
            seal: Arc::clone(&seal),
            number: 0,
            sealed: buffer(),
            patience,
        },
        FrameWriter { socket: writing, seal, number: 0, sealed: buffer() },
    ))
}

pub(super) struct FrameWriter {
    socket: TcpStream,
    seal: Arc<Seal>,
    number: u64,
    sealed: Vec<u8>,
}

impl FrameWriter {
    /// Each length is sealed by itself, so that a changed one shows before anything waits on it.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        for body in bytes.chunks(LONGEST_FRAME) {
            let mut end = 0;
            for plain in [&(body.len() as u16).to_le_bytes(), body] {
                let start = end;
                end += plain.len() + self.seal.tag_len();
                self.seal.close(self.number, plain, &mut self.sealed[start..end])?;
                self.number += 1;
            }
            self.socket.write_all(&self.sealed[..end])?;
        }
        Ok(())
    }
}

pub(super) struct FrameReader {
    socket: BufReader<TcpStream>,
    seal: Arc<Seal>,
    number: u64,
    sealed: Vec<u8>,
    patience: Duration,
}

impl FrameReader {
    /// Appends the next frame to `bytes`. A long step may come before a frame, but not within one.
    pub(super) fn read(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.socket.buffer().is_empty() {
            self.socket.get_ref().set_read_timeout(None)?;
            while let Err(error) = self.socket.fill_buf() {
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
            self.socket.get_ref().set_read_timeout(Some(self.patience))?;
        }
        let (mut len, start) = ([0; 2], bytes.len());
        self.read_sealed(&mut len)?;
        bytes.resize(start + usize::from(u16::from_le_bytes(len)), 0);
        self.read_sealed(&mut bytes[start..])
    }

    fn read_sealed(&mut self, plain: &mut [u8]) -> io::Result<()> {
        let sealed = &mut self.sealed[..plain.len() + self.seal.tag_len()];
        self.socket.read_exact(sealed)?;
        self.number += 1;
        self.seal.open(self.number - 1, sealed, plain)
    }
}
