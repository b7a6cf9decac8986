//! A forwarder of connections, which can be slow, late or wrong.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

/// Some bytes on their way.
pub struct Passing<'b> {
    pub is_to_target: bool,
    /// How many have gone the same way before.
    pub offset: usize,
    pub bytes: &'b mut [u8],
}

/// Accepts at `address` at once, as `ssh -L` does, and hangs up if `target` does not. `meddle` sees
/// all that passes. When one direction ends, it cuts the other too.
pub fn forward(address: &str, target: &str, meddle: impl Fn(Passing<'_>) + Send + Sync + 'static) {
    let (listener, target, meddle) =
        (TcpListener::bind(address).unwrap(), target.to_owned(), Arc::new(meddle));
    thread::spawn(move || {
        for caller in listener.incoming().flatten() {
            let Ok(callee) = TcpStream::connect(&target) else { continue };
            for (from, to, is_to_target) in [(&caller, &callee, true), (&callee, &caller, false)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                let meddle = Arc::clone(&meddle);
                thread::spawn(move || {
                    let (mut buffer, mut offset) = ([0; 1 << 14], 0);
                    while let Ok(len @ 1..) = from.read(&mut buffer) {
                        meddle(Passing { is_to_target, offset, bytes: &mut buffer[..len] });
                        offset += len;
                        if to.write_all(&buffer[..len]).is_err() {
                            break;
                        }
                    }
                    let _ = to.shutdown(Shutdown::Both);
                });
            }
        }
    });
}

/// Changes the byte at this offset of what the target is sent.
pub fn changing(place: usize) -> impl Fn(Passing<'_>) + Send + Sync {
    move |Passing { is_to_target, offset, bytes }| {
        if is_to_target
            && let Some(byte) = place.checked_sub(offset).and_then(|at| bytes.get_mut(at))
        {
            *byte ^= 0x40;
        }
    }
}
