//! What each address does.

use std::path::Path;

use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::job::{Job, JobKind, JobRequest};
use super::jobs::Jobs;
use super::opening::{self, OpenedScenario};
use super::scratch::ScratchFolder;
use super::work_folder::WorkFolder;
use super::{assets, plan_form, view};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings;

/// A result is a page of its own, which the workbench may frame.
const RESULT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

pub struct Workbench {
    work_folder: WorkFolder,
    first: OpenedScenario,
    jobs: Jobs,
}

#[derive(Deserialize)]
struct SaveRequest {
    name: String,
    text: String,
    /// What the file held when the page read it. None if the page knows of no such file.
    read: Option<String>,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|cause| Error::input(format!("the request makes no sense: {cause}")))
}

impl Workbench {
    pub fn new(scenario: Option<&Path>, rules: &Overrides) -> Result<Self> {
        let (work_folder, first) = opening::first(scenario, rules)?;
        ScratchFolder::clear_abandoned(&work_folder.path);
        Ok(Self {
            work_folder,
            first,
            jobs: Jobs::default(),
        })
    }

    /// The page finds its scripts, and asks its questions, under the address `base`.
    pub fn answer(&self, base: &str, method: &Method, path: &str, body: &[u8]) -> Response {
        let path = percent_decode_str(path).decode_utf8_lossy();
        let parts: Vec<&str> = path.splitn(4, '/').skip(1).collect();
        let answered: Option<Result<Response>> = match (method, &parts[..]) {
            (&Method::GET, &[""]) => Some(Ok(Html(assets::index(base)).into_response())),
            (&Method::GET, &[name]) => assets::get(name).map(|text| {
                Ok(([(CONTENT_TYPE, assets::content_type(name))], text).into_response())
            }),
            (&Method::GET, &["results", job, name]) => JobKind::from_word(job)
                .and_then(|kind| self.jobs.file(kind, name))
                .map(|bytes| {
                    Ok((
                        [
                            (CONTENT_TYPE, assets::content_type(name)),
                            (CONTENT_SECURITY_POLICY, RESULT_POLICY),
                        ],
                        bytes,
                    )
                        .into_response())
                }),
            (&Method::POST, ["api", words @ ..]) => self.api(words, body).transpose().map(|json| {
                Ok(([(CONTENT_TYPE, "application/json")], json?.to_string()).into_response())
            }),
            _ => None,
        };
        match answered {
            Some(Ok(response)) => response,
            Some(Err(error)) => (
                StatusCode::BAD_REQUEST,
                crate::words::capitalised(&error.message),
            )
                .into_response(),
            None => (StatusCode::NOT_FOUND, "There is nothing here.").into_response(),
        }
    }

    fn api(&self, words: &[&str], body: &[u8]) -> Result<Option<Value>> {
        let work_folder = &self.work_folder;
        Ok(Some(match *words {
            ["start"] => {
                json!({ "folder": work_folder.path.display().to_string(), "opened": self.first })
            }
            ["files"] => opening::choices(work_folder),
            ["open"] => json!(opening::scenario(work_folder, &parse(body)?)?),
            ["open-rules"] => json!(opening::rules(work_folder, &parse(body)?)?),
            ["open-book"] => json!(opening::book(work_folder, parse(body)?)),
            ["view"] => view::of(&work_folder.files(), parse(body)?)?,
            ["plan"] => plan_form::answer(&work_folder.files(), &parse(body)?)?,
            ["save"] => {
                let SaveRequest { name, text, read } = parse(body)?;
                json!(work_folder.save(&name, &text, read.as_deref())?)
            }
            ["bring", name] => json!({ "name": work_folder.bring(name, body)? }),
            ["begin", job] => {
                let kind = settings::choice(job)?;
                let request: JobRequest = parse(body)?;
                let job = Job::new(kind, &request, &work_folder.files())?;
                self.jobs
                    .begin(kind, job, &request.stamp, &work_folder.path)?;
                self.jobs.state(kind)
            }
            ["job", job] => self.jobs.state(settings::choice(job)?),
            ["stop", job] => {
                let kind = settings::choice(job)?;
                self.jobs.stop(kind);
                self.jobs.state(kind)
            }
            _ => return Ok(None),
        }))
    }
}
