//! Who may ask: only this page, in a browser that was given the token.
//!
//! The token travels in the address, as `/TOKEN/api/view` or `/api/view?token=TOKEN`. A cookie would
//! not do, since browsers send it to every port of 127.0.0.1. Nor is the token handed to the program
//! that opens the browser, whose arguments other users can read: that gets a ticket, which fetches the
//! page once.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::header::{HOST, HeaderName, ORIGIN};
use axum::http::request::Parts;

use crate::error::{Error, Result};

/// How long a ticket waits for a browser that is slow to start.
const TICKET_LIFE: Duration = Duration::from_secs(300);

pub struct Guard {
    port: u16,
    token: String,
    /// None until one is asked for, and once it is used.
    ticket: Mutex<Option<Ticket>>,
}

struct Ticket {
    secret: String,
    issued: Instant,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        Ok(Self {
            port,
            token: new_secret()?,
            ticket: Mutex::new(None),
        })
    }

    /// The address that works for as long as the workbench runs.
    pub fn address(&self) -> String {
        self.address_with(&self.token)
    }

    pub fn one_time_address(&self) -> Result<String> {
        let secret = new_secret()?;
        let address = self.address_with(&secret);
        let issued = Instant::now();
        *self.ticket.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(Ticket { secret, issued });
        Ok(address)
    }

    fn address_with(&self, secret: &str) -> String {
        format!("http://127.0.0.1:{}/?token={secret}", self.port)
    }

    /// What the page's own addresses start with.
    pub fn base(&self) -> String {
        format!("/{}/", self.token)
    }

    /// The path that the request asks for, without the token. None if it may not ask.
    pub fn admit<'a>(&self, request: &'a Parts) -> Option<&'a str> {
        if !self.is_from_here(request) {
            return None;
        }
        let path = request.uri.path();
        if let Some((first, _)) = path.strip_prefix('/')?.split_once('/')
            && is_same_secret(first, &self.token)
        {
            return Some(&path[1 + first.len()..]);
        }
        let mut query = request.uri.query()?.split('&');
        let given = query.find_map(|pair| pair.strip_prefix("token="))?;
        let is_admitted = is_same_secret(given, &self.token) || path == "/" && self.redeem(given);
        is_admitted.then_some(path)
    }

    /// Whether it was sent to this server by its number, and not by another site's page.
    fn is_from_here(&self, request: &Parts) -> bool {
        let values = |name: HeaderName| {
            let values = request.headers.get_all(name).iter();
            values.map(|value| value.to_str().unwrap_or_default())
        };
        let is_here = |host: &str| {
            host == format!("127.0.0.1:{}", self.port) || self.port == 80 && host == "127.0.0.1"
        };
        values(HOST).count() == 1
            && values(HOST).all(is_here)
            && values(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_here))
    }

    /// Uses up the ticket, if that is what was `given`.
    fn redeem(&self, given: &str) -> bool {
        let mut ticket = self.ticket.lock().unwrap_or_else(PoisonError::into_inner);
        ticket
            .take_if(|ticket| is_same_secret(given, &ticket.secret))
            .is_some_and(|ticket| ticket.issued.elapsed() < TICKET_LIFE)
    }
}

fn new_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::failure(format!("cannot draw a token: {cause}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// It takes as long however much of the secret is right.
fn is_same_secret(given: &str, secret: &str) -> bool {
    let pairs = given.bytes().zip(secret.bytes());
    given.len() == secret.len() && pairs.fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}
