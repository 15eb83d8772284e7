//! Listening, and turning away what is not allowed before anything looks at it.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::guard::Guard;
use super::routes::Workbench;
use crate::error::{Error, Result};
use crate::scenario::file::MOST_BYTES;
use crate::scenario::overrides::Overrides;

/// Of any request but one that brings a roster.
const MOST_TEXT: usize = 8 << 20;
const FORBIDDEN: &str =
    "Open the whole address that the workbench printed when it started, with its token.\n";
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

pub struct Server {
    listener: TcpListener,
    shared: Arc<(Guard, Workbench)>,
}

impl Server {
    pub fn bind(scenario: Option<&Path>, rules: &Overrides, port: u16) -> Result<Self> {
        let bench = Workbench::new(scenario, rules)?;
        let failed = |cause| {
            Error::failure(format!(
                "cannot listen on port {port}: {cause}; leave out --port to take any free one"
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let guard = Guard::new(listener.local_addr().map_err(failed)?.port())?;
        Ok(Self {
            listener,
            shared: Arc::new((guard, bench)),
        })
    }

    pub fn address(&self) -> String {
        self.shared.0.address()
    }

    /// For handing to another program, which may show it to others.
    pub fn one_time_address(&self) -> Result<String> {
        self.shared.0.one_time_address()
    }

    pub fn serve(self) -> Result<()> {
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
            axum::serve(
                listener,
                Router::new().fallback(answer).with_state(self.shared),
            )
            .await
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|cause| Error::failure(format!("the workbench stopped: {cause}")))
    }
}

async fn answer(State(shared): State<Arc<(Guard, Workbench)>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let Some(path) = shared.0.admit(&head).map(str::to_owned) else {
        return (StatusCode::FORBIDDEN, FORBIDDEN).into_response();
    };
    let most = if path.starts_with("/api/bring/") {
        MOST_BYTES as usize
    } else {
        MOST_TEXT
    };
    let Ok(body) = to_bytes(body, most).await else {
        return (
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("That is too large: the limit is {} MiB.", most >> 20),
        )
            .into_response();
    };
    let answered = tokio::task::spawn_blocking(move || {
        shared
            .1
            .answer(&shared.0.base(), &head.method, &path, &body)
    })
    .await;
    let mut response = answered.unwrap_or_else(|_| {
        (
            StatusCode::INTERNAL_SERVER_ERROR,
            "Tutelage failed at this. Your work is kept.",
        )
            .into_response()
    });
    let usual = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (
            header::HeaderName::from_static("cross-origin-resource-policy"),
            "same-origin",
        ),
    ];
    for (name, value) in usual
        .into_iter()
        .filter_map(|(name, value)| Some((name, HeaderValue::from_str(value).ok()?)))
    {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}
