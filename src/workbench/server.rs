//! Listening, and turning away what is not allowed before anything looks at it.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;

use super::guard::Guard;
use super::routes::Workbench;
use crate::error::{Error, Result};
use crate::scenario::file::MOST_BYTES;
use crate::scenario::overrides::Overrides;

/// Of any request but one that brings a roster.
const MOST_TEXT: usize = 8 << 20;
/// The ports under it are the system's.
const FIRST_USER_PORT: u16 = 1024;
const FORBIDDEN: &str =
    "Open the whole address that the workbench printed when it started, with its token.\n";
const FAILED: &str = "Tutelage failed at this. Your work is kept.";
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      frame-src 'self' data: blob:; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";
/// For every answer that has not set its own. The referrer must not leave, since it holds the token.
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cache-control", "no-store"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
];

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

/// What every request is answered from.
struct Shared {
    guard: Guard,
    workbench: Workbench,
}

impl Server {
    /// Port 0 takes the one that the last workbench in the folder had, or else any that is free.
    pub fn bind(scenario: Option<&Path>, rules: &Overrides, port: u16) -> Result<Self> {
        let failed = |cause| {
            Error::failure(format!(
                "cannot listen on port {port}: {cause}; leave out --port to take any free one"
            ))
        };
        let workbench = Workbench::new(scenario, rules)?;
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            0 if workbench.last_port() >= FIRST_USER_PORT => {
                listen(workbench.last_port()).or_else(|_| listen(0))
            }
            port => listen(port),
        };
        let listener = listener.map_err(failed)?;
        let port = listener.local_addr().map_err(failed)?.port();
        workbench.note_port(port);
        let guard = Guard::new(port)?;
        Ok(Self {
            listener,
            shared: Arc::new(Shared { guard, workbench }),
        })
    }

    pub fn address(&self) -> String {
        self.shared.guard.address()
    }

    /// For handing to another program, which may show it to others.
    pub fn one_time_address(&self) -> Result<String> {
        self.shared.guard.one_time_address()
    }

    /// Returns only if it cannot go on.
    pub fn serve(self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(self.listen()))
            .map_err(|cause| Error::failure(format!("the workbench stopped: {cause}")))
    }

    async fn listen(self) -> std::io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        // The figures follow each keystroke, so no answer waits to fill a packet.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let router = Router::new().fallback(answer).with_state(self.shared);
        axum::serve(listener, router).await
    }
}

async fn answer(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let Some(path) = shared.guard.admit(&head).map(str::to_owned) else {
        return (StatusCode::FORBIDDEN, FORBIDDEN).into_response();
    };
    let limit = if path.starts_with("/api/bring/") {
        MOST_BYTES as usize
    } else {
        MOST_TEXT
    };
    let Ok(body) = to_bytes(body, limit).await else {
        let message = format!("That is too large: the limit is {} MiB.", limit >> 20);
        return (StatusCode::PAYLOAD_TOO_LARGE, message).into_response();
    };

    let work = move || {
        shared
            .workbench
            .answer(&head.method, &shared.guard.base(), &path, &body)
    };
    let Ok(mut response) = tokio::task::spawn_blocking(work).await else {
        return (StatusCode::INTERNAL_SERVER_ERROR, FAILED).into_response();
    };
    for (name, value) in HEADERS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}
