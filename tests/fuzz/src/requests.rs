//! Calls to a simulator that this process serves on a free port of loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::LazyLock;

use affectum_viewer::Server;

use crate::readers::Outcome;

const MOST_CALLS: usize = 8;

static ADDRESS: LazyLock<SocketAddr> = LazyLock::new(|| {
    let server = Server::bind("127.0.0.1", 0).unwrap();
    let address = server.address();
    std::thread::spawn(|| server.run().unwrap());
    address
});

/// On each line a call and its JSON, in which `ID` is the simulation that was opened last. The
/// call `host` only sets that header.
pub fn send(bytes: &[u8]) -> Outcome {
    let (mut host, mut opened) = ("localhost", Vec::<String>::new());
    let lines = std::str::from_utf8(bytes)?.lines().filter_map(|line| line.split_once(' '));
    for (call, body) in lines.take(MOST_CALLS) {
        if call == "host" {
            host = body;
            continue;
        }
        let answer = post(host, call, &body.replace("ID", opened.last().map_or("", |id| id)));
        assert!(!answer.starts_with("HTTP/1.1 500"), "{answer}");
        let id = answer.split_once("{\"id\":\"").and_then(|(_, rest)| rest.get(..16));
        opened.extend(id.map(str::to_owned));
    }
    for id in opened {
        post("localhost", "close", &format!("{{\"id\":\"{id}\"}}"));
    }
    Ok(())
}

fn post(host: &str, call: &str, body: &str) -> String {
    let request = format!(
        "POST /api/{call} HTTP/1.1\r\nConnection: close\r\nContent-Length: {}\r\n\
         Host: {host}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut answer) = (TcpStream::connect(*ADDRESS).unwrap(), Vec::new());
    // The server may hang up on a request that is not HTTP.
    _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_end(&mut answer));
    String::from_utf8_lossy(&answer).into_owned()
}
