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
use super::{assets, plan_form, start, view};
use crate::error::{Error, Result};
use crate::input::choice::Choice;
use crate::scenario::overrides::Overrides;
use crate::scenario::settings;
use crate::words;

/// A result is a page of its own, which the workbench may frame.
const RESULT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
                             script-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

pub struct Workbench {
    folder: WorkFolder,
    /// The HTML of the page.
    page: String,
    /// What the page starts with.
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
    /// The page finds its scripts, and asks its questions, under the address `base`.
    pub fn new(scenario: Option<&Path>, rules: &Overrides, base: &str) -> Result<Self> {
        let folder = start::work_folder(scenario, rules)?;
        let first = start::first_scenario(&folder, scenario, rules)?;
        ScratchFolder::clear_abandoned(&folder.path);
        Ok(Self {
            folder,
            page: assets::index(base),
            first,
            jobs: Jobs::default(),
        })
    }

    pub fn answer(&self, method: &Method, path: &str, body: &[u8]) -> Response {
        let path = percent_decode_str(path).decode_utf8_lossy();
        // The third part is a file's name, whatever it holds.
        let parts: Vec<&str> = path.splitn(4, '/').skip(1).collect();
        let response = match (method, &parts[..]) {
            (&Method::GET, [""]) => Some(Html(self.page.clone()).into_response()),
            (&Method::GET, [name]) => asset(name),
            (&Method::GET, ["results", job, name]) => self.result(job, name),
            (&Method::POST, ["api", question @ ..]) => self.api_response(question, body),
            _ => None,
        };
        response
            .unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is nothing here.").into_response())
    }

    fn result(&self, job: &str, name: &str) -> Option<Response> {
        let bytes = self.jobs.file(JobKind::from_word(job)?, name)?;
        let headers = [
            (CONTENT_TYPE, assets::content_type(name)),
            (CONTENT_SECURITY_POLICY, RESULT_POLICY),
        ];
        Some((headers, bytes).into_response())
    }

    fn api_response(&self, question: &[&str], body: &[u8]) -> Option<Response> {
        match self.api(question, body).transpose()? {
            Ok(json) => {
                Some(([(CONTENT_TYPE, "application/json")], json.to_string()).into_response())
            }
            Err(error) => {
                let message = words::capitalised(&error.message);
                Some((StatusCode::BAD_REQUEST, message).into_response())
            }
        }
    }

    /// None if there is no such question.
    fn api(&self, question: &[&str], body: &[u8]) -> Result<Option<Value>> {
        let folder = &self.folder;
        let answer = match *question {
            ["start"] => json!({ "folder": folder.path.to_string_lossy(), "opened": self.first }),
            ["files"] => opening::choices(folder),
            ["open"] => json!(opening::scenario(folder, &parse(body)?)?),
            ["open-rules"] => json!(opening::rules(folder, &parse(body)?)?),
            ["open-book"] => json!(opening::book_rules(folder, parse(body)?)),
            ["view"] => view::answer(&folder.files(), parse(body)?)?,
            ["plan"] => plan_form::answer(&folder.files(), &parse(body)?)?,
            ["save"] => {
                let SaveRequest { name, text, read } = parse(body)?;
                json!(folder.save(&name, &text, read.as_deref())?)
            }
            ["bring", name] => json!({ "name": folder.bring(name, body)? }),
            ["begin", job] => {
                let kind = settings::choice(job)?;
                let request: JobRequest = parse(body)?;
                let job = Job::new(kind, &request, &folder.files())?;
                self.jobs.begin(kind, job, &request.stamp, &folder.path)?;
                self.jobs.state(kind)
            }
            ["job", job] => self.jobs.state(settings::choice(job)?),
            ["stop", job] => {
                let kind = settings::choice(job)?;
                self.jobs.stop(kind);
                self.jobs.state(kind)
            }
            _ => return Ok(None),
        };
        Ok(Some(answer))
    }
}

fn asset(name: &str) -> Option<Response> {
    let text = assets::get(name)?;
    Some(([(CONTENT_TYPE, assets::content_type(name))], text).into_response())
}
