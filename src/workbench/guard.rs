//! Who may ask: only this page, in a browser that was given the token.

use axum::http::header::{COOKIE, HOST, ORIGIN};
use axum::http::request::Parts;

use crate::error::{Error, Result};

pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|cause| Error::failure(format!("cannot draw a token: {cause}")))?;
        Ok(Self {
            port,
            token: format!("{:032x}", u128::from_le_bytes(bytes)),
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// Browsers share cookies between ports, so each workbench names its own.
    pub fn cookie(&self) -> String {
        format!(
            "tutelage-{}={}; Path=/; HttpOnly; SameSite=Strict",
            self.port, self.token
        )
    }

    pub fn admits(&self, request: &Parts) -> bool {
        let values = |name| {
            request
                .headers
                .get_all(name)
                .iter()
                .map(|value| value.to_str().unwrap_or_default())
        };
        let is_here = |host: &str| {
            host == format!("127.0.0.1:{}", self.port) || self.port == 80 && host == "127.0.0.1"
        };
        let name = format!("tutelage-{}=", self.port);
        let cookies = values(COOKIE)
            .flat_map(|line| line.split(';'))
            .filter_map(|cookie| cookie.trim().strip_prefix(&name));
        let mut tokens = request
            .uri
            .query()
            .unwrap_or_default()
            .split('&')
            .filter_map(|pair| pair.strip_prefix("token="))
            .chain(cookies);
        values(HOST).count() == 1
            && values(HOST).all(is_here)
            && values(ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_here))
            && tokens.any(|token| self.is_token(token))
    }

    /// It takes as long however much of the token is right.
    fn is_token(&self, given: &str) -> bool {
        given.len() == self.token.len()
            && given
                .bytes()
                .zip(self.token.bytes())
                .fold(0, |differs, (a, b)| differs | (a ^ b))
                == 0
    }
}
